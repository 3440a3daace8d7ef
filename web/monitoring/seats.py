"""Each student of a class, with their current attempt at an assignment."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, ScalarSelect, Table, bindparam, case, func, select

from web.classes import records
from web.classes.records import Assignment
from web.store.tables import attempts, helps, verdicts
from web.store.teaching import class_attempts, marks, members


def _latest(table: Table) -> ScalarSelect[int]:
    own = table.c.attempt_id == attempts.c.id
    return select(func.max(table.c.id)).where(own).scalar_subquery()


_ENDED = attempts.c.state.in_(("expired", "failed"))
_PASSES = (
    select(func.sum(case((marks.c.status == "pass", 1))))
    .where(marks.c.attempt_id == attempts.c.id)
    .scalar_subquery()
)
_NAMES = select(*members.c["id", "name"]).where(
    members.c.class_id == bindparam("class_id"), ~members.c.dropped
)
_ATTEMPTS = (
    select(
        class_attempts.c.member_id,
        *attempts.c["id", "step", "claimed_at", "expires_at"],
        _ENDED,
        _latest(verdicts),
        _latest(helps),
        _PASSES,
    )
    .join_from(class_attempts, attempts)
    .where(class_attempts.c.assignment_id == bindparam("assignment_id"))
    .order_by(_ENDED.desc(), attempts.c.created_at)
)


class Seat(NamedTuple):
    """It differs whenever the student's row may, and not merely because they are typing."""

    student_id: str
    name: str
    due_at: datetime | None
    attempt_id: str | None = None
    step: int = 0
    started_at: datetime | None = None
    """When the attempt was begun, or last resumed."""
    ended_at: datetime | None = None
    latest: tuple[int | None, ...] = ()
    """The ids of the attempt's latest verdict and help, and how many of its marks pass."""


def seats_at(db: Connection, assignment: Assignment) -> list[Seat]:
    """An attempt that has a sandbox is taken before a newer one that has none."""
    extensions = records.extensions_of(db, assignment.id)
    found = {
        id: Seat(id, name, assignment.due_with(extensions.get(id)))
        for id, name in db.execute(_NAMES, {"class_id": assignment.class_id})
    }
    rows = db.execute(_ATTEMPTS, {"assignment_id": assignment.id})
    for member_id, id, step, claimed_at, expires_at, ended, *latest in rows:
        if seat := found.get(member_id):
            ended_at = expires_at if ended else None
            found[member_id] = Seat(*seat[:3], id, step, claimed_at, ended_at, tuple(latest))
    return list(found.values())
