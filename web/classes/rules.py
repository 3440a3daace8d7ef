"""What a class's rules mean for one attempt, or for a member's next."""

from typing import Any

from sqlalchemy import Connection, Select, bindparam, exists, func, insert, select

from web.classes import records
from web.classes.records import Assignment, Extension, Member, is_past
from web.errors import NotAllowed, NotNow
from web.languages import _
from web.store.rows import Record, fetch
from web.store.tables import attempts, snapshots
from web.store.teaching import assignments, class_attempts, extensions

_EXTENDED = (extensions.c.assignment_id == assignments.c.id) & (
    extensions.c.member_id == class_attempts.c.member_id
)
_RULES = (
    select(assignments, extensions.c.due_at.label("extended_to"))
    .select_from(class_attempts.join(assignments).outerjoin(extensions, _EXTENDED))
    .where(class_attempts.c.attempt_id == bindparam("attempt"))
)
_BEGAN = exists().where(
    snapshots.c.attempt_id == class_attempts.c.attempt_id, snapshots.c.role == "latest"
)
"""An attempt that has never had a sandbox has no snapshot, and is not counted."""


class Help(Record):
    hints: bool
    solutions: bool


def help_for(db: Connection, attempt_id: str) -> Help | None:
    """None for practice."""
    if not (row := db.execute(_RULES, {"attempt": attempt_id}).mappings().first()):
        return None
    rules = Assignment.model_validate(row)
    over = is_past(rules.due_with(Extension(member_id="", due_at=row["extended_to"])))
    solutions = rules.solutions == "always" or (rules.solutions == "after_due" and over)
    return Help(hints=rules.hints, solutions=solutions)


def attempt_counts(db: Connection, assignment_id: str) -> dict[str, int]:
    """By member."""
    query = select(class_attempts.c.member_id, func.count()).filter_by(assignment_id=assignment_id)
    return dict(db.execute(query.where(_BEGAN).group_by(class_attempts.c.member_id)).tuples().all())


def attempts_of(db: Connection, assignment_id: str, member_id: str | None) -> list[str]:
    """Their ids, newest first. With no member, the previews'."""
    own = select(class_attempts.c.attempt_id).filter_by(
        assignment_id=assignment_id, member_id=member_id
    )
    return list(db.scalars(own.join(attempts).order_by(attempts.c.created_at.desc())))


def live_attempts(db: Connection, /, **link: str) -> list[str]:
    own = select(class_attempts.c.attempt_id).filter_by(**link)
    return list(db.scalars(own.join(attempts).where(attempts.c.slot.is_not(None))))


def attempts_left(db: Connection, assignment: Assignment, member: Member) -> int | None:
    if assignment.hand_in:  # the limit is on hand-ins
        return None
    extension = records.extensions_of(db, assignment.id, member.id).get(member.id)
    if not (allowed := assignment.attempts_with(extension)):
        return None
    return max(0, allowed - len(db.execute(_own(assignment, member).where(_BEGAN)).all()))


def unbegun(db: Connection, assignment: Assignment, member: Member) -> str | None:
    """The attempt that is to be tried again in place of a new one. Raises if neither may be."""
    if not assignment.open:
        raise NotAllowed(_("This assignment has not opened yet."))
    for link in fetch(db, records.ClassAttempt, _own(assignment, member).where(~_BEGAN)):
        return link.attempt_id
    if attempts_left(db, assignment, member) == 0:
        raise NotAllowed(_("You have no attempts left. You can carry on with one that you began."))
    return None


def enlist(db: Connection, attempt_id: str, assignment: Assignment, member: Member | None) -> None:
    """Runs in the transaction that makes the attempt, so that two at once can't pass the limit."""
    current = records.assignment(db, assignment.id)
    if current.lesson_digest != assignment.lesson_digest or (
        member and unbegun(db, current, member)
    ):
        raise NotNow(_("This assignment has just changed, or is starting already. Try again."))
    link = {"assignment_id": assignment.id, "member_id": member.id if member else None}
    db.execute(insert(class_attempts).values(attempt_id=attempt_id, **link))


def _own(assignment: Assignment, member: Member) -> Select[Any]:
    return select(class_attempts).filter_by(assignment_id=assignment.id, member_id=member.id)
