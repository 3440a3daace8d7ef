"""What help an attempt may have on its open step."""

from dataclasses import dataclass

from sqlalchemy import Connection

from labs.model import Lesson
from web.classes import practice
from web.classes.rules import help_for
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
    allowed, hints = lesson.allowed(attempt.step), True
    if ruled := help_for(db, attempt.id):
        # The class's rule takes the place of the lesson's `allow`, but not of a step's own.
        generous = lesson.model_copy(update={"allow": ("solution", "skip")})
        allowed, hints = generous.allowed(attempt.step) if ruled.solutions else (), ruled.hints
    elif allowed and practice.withholds_solutions(db, lesson):
        allowed = ()
    return Allowance(
        hints=hints, solution="solution" in allowed, skip="skip" in allowed, reveal=False
    )
