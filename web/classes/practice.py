"""Practice must be no way round the rules of a class that has the same lesson."""

from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, exists, select

from labs.model import Lesson
from web.classes import records
from web.classes.lessons import is_public
from web.errors import NotAllowed
from web.languages import _
from web.options import ServerOptions
from web.store.teaching import assignments, extensions

_NOW = bindparam("now", type_=assignments.c.due_at.type)
_EXTENDED = exists().where(
    extensions.c.assignment_id == assignments.c.id, extensions.c.due_at >= _NOW
)
_NOT_DUE = select(assignments.c.solutions).where(
    assignments.c.lesson_id == bindparam("lesson"),
    assignments.c.due_at.is_(None) | (assignments.c.due_at >= _NOW) | _EXTENDED,
)


def require_practice(lesson: Lesson, options: ServerOptions) -> None:
    """For one who is not staff."""
    if not is_public(lesson):
        raise NotAllowed(_("This lesson belongs to a class. Start it from the class's page."))
    _require_on(options)


def require_resumable(db: Connection, attempt_id: str, options: ServerOptions) -> None:
    """For one who is not staff, and may have begun before practice was turned off."""
    if not records.class_attempt(db, attempt_id):
        _require_on(options)


def withholds_hidden_checks(db: Connection, lesson: Lesson) -> bool:
    return bool(_rules_in_force(db, lesson))


def withholds_solutions(db: Connection, lesson: Lesson) -> bool:
    return bool(_rules_in_force(db, lesson) - {"always"})


def _rules_in_force(db: Connection, lesson: Lesson) -> set[str]:
    """Each `solutions` rule under which somebody can still earn points for the lesson."""
    if not is_public(lesson):  # only staff can have begun it
        return set()
    return set(db.scalars(_NOT_DUE, {"lesson": lesson.id, "now": datetime.now(UTC)}))


def _require_on(options: ServerOptions) -> None:
    if not options.practice:
        raise NotAllowed(_("This server is for classes only. Open the link from your instructor."))
