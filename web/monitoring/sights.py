"""What the grid shows. The API sends these as they are; see docs/api-teaching.md."""

from datetime import datetime
from typing import Literal

from web.store.rows import Record

Status = Literal["absent", "working", "stuck", "fault", "stopped", "finished"]
"""`fault`: the latest check failed through the platform's fault. `stopped`: it has no sandbox."""


class StepHelp(Record):
    step: int
    hints: int
    solution: bool
    skipped: bool


class Delivery(Record):
    """The hand-in that counts."""

    at: datetime
    late: bool
    steps: dict[int, str]
    """The status of each scored step, as in a score."""


class Row(Record):
    """A student, and their latest attempt."""

    student_id: str
    name: str
    status: Status = "absent"
    attempt_id: str | None = None
    step: int = 0
    """How many steps are passed or skipped, and so the number of the one in hand."""
    since: datetime | None = None
    """When a stuck student first failed the step, or else began it; in this sitting."""
    message: str | None = None
    """What stands in the way, unless the student is simply at work."""
    late: tuple[int, ...] = ()
    """The steps that were passed after the student's due time."""
    help: tuple[StepHelp, ...] = ()
    hand_in: Delivery | None = None


class Failure(Record):
    kind: str
    message_id: str
    example: str
    students: int
    """How many have met it."""
    waiting: int
    """How many of those have it still."""


class Column(Record):
    title: str
    failures: tuple[Failure, ...]
    """The commonest first."""


class Grid(Record):
    now: datetime
    steps: tuple[Column, ...]
    rows: tuple[Row, ...]


class GridChange(Record):
    type: Literal["grid"] = "grid"
    now: datetime
    whole: bool
    """Whether `rows` replaces all earlier ones, rather than those of the same students."""
    steps: tuple[Column, ...] | None
    """None if they are as before."""
    rows: tuple[Row, ...]


def change(before: Grid | None, after: Grid) -> GridChange | None:
    known = {row.student_id: row for row in before.rows} if before else {}
    whole = before is None or bool(known.keys() - {row.student_id for row in after.rows})
    rows = tuple(row for row in after.rows if whole or row != known.get(row.student_id))
    steps = None if before and before.steps == after.steps else after.steps
    if whole or rows or steps:
        return GridChange(now=after.now, whole=whole, steps=steps, rows=rows)
    return None
