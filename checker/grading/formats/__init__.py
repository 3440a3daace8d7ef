"""Results as files for other programs. Each is written a row at a time."""

from collections.abc import Iterable, Iterator

from checker.grading.formats.canvas import Canvas
from checker.grading.formats.gradescope import Gradescope
from checker.grading.formats.junit import JUnit
from checker.grading.formats.moodle import Moodle
from checker.grading.formats.plain import Csv, Json
from checker.grading.formats.sheet import Format, Row, Sheet

FORMATS: dict[str, type[Format]] = {
    "json": Json,
    "junit": JUnit,
    "csv": Csv,
    "canvas": Canvas,
    "moodle": Moodle,
    "gradescope": Gradescope,
}


def render(format: str, sheet: Sheet, rows: Iterable[Row]) -> Iterator[str]:
    """The file in pieces. It tells all that the rows hold: see `Result.concealed`."""
    writer = FORMATS[format](sheet)
    yield writer.head()
    yield from map(writer.row, rows)
    yield writer.tail()
