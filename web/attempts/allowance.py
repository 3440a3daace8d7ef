"""What help an attempt may have on its open step."""

from dataclasses import dataclass

from sqlalchemy import Connection

from labs.model import Lesson
from web.store.attempts import Attempt


@dataclass(frozen=True)
class Allowance:
    hints: bool
    solution: bool
    skip: bool
    reveal: bool
    """Whether hidden checks say what they found."""


def allowance(db: Connection, attempt: Attempt, lesson: Lesson) -> Allowance:
    """Every view and every request for help asks here, each time."""
    allowed = lesson.allowed(attempt.step)
    return Allowance(
        hints=True, solution="solution" in allowed, skip="skip" in allowed, reveal=False
    )
