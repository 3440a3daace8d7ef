"""The pool's sandboxes. A spare belongs to the attempt whose transaction deletes its row."""

from sqlalchemy import Connection, delete, insert

from web.store.tables import spares


class Taken(Exception):
    """The spare is no longer to be had."""


def add(db: Connection, sandbox_id: str, lesson_digest: str) -> None:
    db.execute(insert(spares).values(sandbox_id=sandbox_id, lesson_digest=lesson_digest))


def claim(db: Connection, sandbox_id: str, lesson_digest: str) -> None:
    """Raises Taken."""
    row = (spares.c.sandbox_id == sandbox_id) & (spares.c.lesson_digest == lesson_digest)
    if not db.execute(delete(spares).where(row)).rowcount:
        raise Taken


def remove(db: Connection, sandbox_id: str) -> None:
    db.execute(delete(spares).where(spares.c.sandbox_id == sandbox_id))


def clear(db: Connection) -> None:
    db.execute(delete(spares))
