"""The help that a student has taken. Rows are only ever added."""

from collections import Counter
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, bindparam, insert, select

from web.store.tables import helps

Kind = Literal["hint", "solution", "skip", "restore"]

_OF = select(helps).where(helps.c.attempt_id == bindparam("attempt")).order_by(helps.c.id)


class Help(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int
    step: int
    kind: Kind
    number: int | None
    """Which hint, from 0."""
    taken_at: datetime


def add(db: Connection, attempt_id: str, step: int, kind: Kind, number: int | None = None) -> int:
    """The new row's id."""
    row = {"attempt_id": attempt_id, "step": step, "kind": kind, "number": number}
    added = insert(helps).values(**row, taken_at=datetime.now(UTC)).returning(helps.c.id)
    id: int = db.execute(added).scalar_one()
    return id


def skips(db: Connection, attempt_ids: list[str]) -> Counter[str]:
    """How many steps each attempt has skipped."""
    skipped = select(helps.c.attempt_id).filter_by(kind="skip")
    return Counter(db.scalars(skipped.where(helps.c.attempt_id.in_(attempt_ids))))


def of(db: Connection, attempt_id: str) -> list[Help]:
    """Oldest first."""
    return [Help.model_validate(row) for row in db.execute(_OF, {"attempt": attempt_id}).mappings()]
