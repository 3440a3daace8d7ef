"""Deleting old attempts, with all that only they use.

An attempt is kept for as long as a row of any other table refers to it by a foreign key, and
likewise a pinned lesson. That is how a class keeps the evidence for its scores.
"""

from datetime import datetime

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    and_,
    bindparam,
    delete,
    exists,
    select,
    true,
)

from web.store import snapshots, tables, teaching
from web.store.tables import attempts, lessons

_PARTS = (tables.verdicts, tables.helps, tables.backups, tables.uses, tables.snapshots)
"""The rows that belong to an attempt, and go with it."""
_BATCH = 20
"""Attempts in one transaction, since live attempts' writes wait behind it."""


def _unused(table: Table) -> ColumnElement[bool]:
    keys = [
        key
        for other in teaching.metadata.tables.values()
        for key in other.foreign_keys
        if other not in _PARTS and key.references(table)
    ]
    return and_(true(), *(~exists().where(key.parent == key.column) for key in keys))


_UNKEPT = select(attempts.c.id).where(attempts.c.id == bindparam("attempt"), _unused(attempts))


def is_kept(db: Connection, attempt_id: str) -> bool:
    return db.scalar(_UNKEPT, {"attempt": attempt_id}) is None


def delete_some(db: Connection, ended_before: datetime) -> int:
    """Delete a batch of old attempts, and say how many."""
    ended = attempts.c.slot.is_(None) & (attempts.c.expires_at < ended_before)
    old = select(attempts.c.id).where(ended, _unused(attempts))
    ids = db.scalars(old.limit(_BATCH).with_for_update()).all()
    for id in ids:
        snapshots.drop_all(db, id)
    for part in _PARTS:
        db.execute(delete(part).where(part.c.attempt_id.in_(ids)))
    db.execute(delete(attempts).where(attempts.c.id.in_(ids)))
    db.execute(delete(lessons).where(_unused(lessons)))
    return len(ids)
