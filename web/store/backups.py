"""A student's files as they were just before a skip or a restore replaced them."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, bindparam, delete, insert, select

from sandbox.records import History
from sandbox.tree import Tree
from web.store import snapshots
from web.store.snapshots import Checkpoint
from web.store.tables import backups

MOST = 20
"""For one attempt. The oldest makes way."""

Reason = Literal["skip", "restore"]

_OF = select(backups).where(backups.c.attempt_id == bindparam("attempt")).order_by(backups.c.id)
_NO_HISTORY = History(commands=(), configuration={}, locked=())


class Backup(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int
    step: int
    reason: Reason
    made_at: datetime


def add(db: Connection, attempt_id: str, step: int, reason: Reason, files: Tree) -> None:
    row = {"attempt_id": attempt_id, "step": step, "reason": reason, "made_at": datetime.now(UTC)}
    id = db.execute(insert(backups).values(**row).returning(backups.c.id)).scalar_one()
    alone = Checkpoint(files=files, cloud=b"", history=_NO_HISTORY, calls=0)
    snapshots.put(db, attempt_id, _role(id), alone)
    for old in of(db, attempt_id)[:-MOST]:
        snapshots.drop(db, attempt_id, _role(old.id))
        db.execute(delete(backups).where(backups.c.id == old.id))


def of(db: Connection, attempt_id: str) -> list[Backup]:
    """Oldest first."""
    rows = db.execute(_OF, {"attempt": attempt_id})
    return [Backup.model_validate(row) for row in rows.mappings()]


def files(db: Connection, attempt_id: str, id: int) -> Tree | None:
    found = snapshots.load(db, attempt_id, _role(id))
    return found.files if found else None


def _role(id: int) -> snapshots.Role:
    return f"backup-{id}"
