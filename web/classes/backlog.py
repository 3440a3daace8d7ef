"""The marks whose snapshots are waiting to be judged."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, exists, select

from labs.model import Lesson
from web.classes.lessons import pinned
from web.classes.marks import Mark
from web.store.rows import fetch
from web.store.tables import attempts
from web.store.teaching import assignments, extensions, marks, regrades, remarks

_NOW = bindparam("now", type_=marks.c.worked_at.type)
_EXTENSION_OVER = exists().where(
    extensions.c.assignment_id == marks.c.assignment_id,
    extensions.c.member_id == marks.c.member_id,
    extensions.c.due_at.between(marks.c.worked_at, _NOW),
)
_LAST_WORD = (
    (attempts.c.step != marks.c.step)
    | attempts.c.slot.is_(None)
    | assignments.c.due_at.between(marks.c.worked_at, _NOW)
    | _EXTENSION_OVER
)
"""No live check will come for the work, or none in time."""
_OWED = (
    select(marks, assignments.c.lesson_digest.label("current"))
    .select_from(marks.join(attempts).join(assignments, assignments.c.id == marks.c.assignment_id))
    .where(
        marks.c.status.in_(("pending", "unjudged")),
        (marks.c.status == "pending") | _LAST_WORD,
        marks.c.retry_at.is_(None) | (marks.c.retry_at <= _NOW),
    )
)
_DOUBTED = (
    select(marks, regrades.c.lesson_digest.label("current"), remarks.c.regrade_id)
    .select_from(remarks.join(marks).join(regrades, regrades.c.id == remarks.c.regrade_id))
    .join(assignments, assignments.c.id == regrades.c.assignment_id)
    .where(marks.c.attempt_id.is_not(None))
    .where(remarks.c.status == "waiting", regrades.c.lesson_digest == assignments.c.lesson_digest)
)


@dataclass(frozen=True)
class Batch:
    """Marks of one attempt, which may share a sandbox. Oldest first."""

    attempt_id: str
    lesson: Lesson
    marks: list[Mark]
    regrade_id: str | None


def next_batch(db: Connection, besides: list[str]) -> Batch | None:
    """Students' own verdicts come before any regrade. `besides` are attempts in hand."""
    now = datetime.now(UTC)
    for query in _OWED, _DOUBTED:
        oldest = query.order_by(marks.c.worked_at, marks.c.id)
        free = oldest.where(marks.c.attempt_id.not_in(besides)).limit(1)
        if first := db.execute(free, {"now": now}).mappings().first():
            own = oldest.where(marks.c.attempt_id == first["attempt_id"])
            found, lesson = fetch(db, Mark, own, now=now), pinned(db, first["current"])
            return Batch(first["attempt_id"], lesson, found, first.get("regrade_id"))
    return None
