"""Which points a member may not learn of yet, on the page or in a platform's gradebook."""

from datetime import datetime

from labs.hiding import has_hidden
from labs.model import Lesson, Step
from web.classes.records import Assignment, is_past
from web.grading.hand_ins import is_sealed


def is_withheld(
    assignment: Assignment, lesson: Lesson, step: Step, due_at: datetime | None
) -> bool:
    if assignment.hand_in:
        return is_sealed(lesson, due_at)
    return has_hidden(step) and not is_past(due_at)
