"""The report that a student reads."""

from gettext import NullTranslations
from textwrap import indent

from checker.grading.formats.sheet import Row, points, printable
from checker.grading.results import Result
from checker.verdicts import ENGLISH, say


def report(title: str, row: Row, translations: NullTranslations = ENGLISH) -> str:
    """It tells all that the row holds: see `Result.concealed`."""
    result = row.result
    parts = [f"{title}\n{row.student.name or row.submission}"]
    if result.score is not None:
        total = say("report.score", score=points(result.score), most=points(result.max_score))
        parts.append(total.word(translations))
    for step in result.steps:
        mark = "✓" if step.passed else "✗"
        heading = f"{mark} {step.title} ({points(step.score)}/{points(step.max_score)})"
        parts.append(f"{heading}\n{indent(step.word(translations), '    ')}".rstrip())
    parts.append(remarks(result, translations))
    return printable("\n\n".join(filter(None, parts))) + "\n"


def remarks(result: Result, translations: NullTranslations = ENGLISH) -> str:
    """All that is said of a submission as a whole."""
    parts = [
        "\n".join(message.word(translations) for message in messages)
        for messages in (result.problems, result.notes)
    ]
    if result.run and result.run.exit_code != 0 and result.run.output:
        heading = say("report.output").word(translations)
        parts.append(f"{heading}\n{indent(result.run.output, '    ')}")
    return "\n\n".join(filter(None, parts))
