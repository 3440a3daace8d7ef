"""Rows as frozen, typed records."""

import secrets
from typing import TypeVar

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, Executable


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


R = TypeVar("R", bound=BaseModel)


def fetch(db: Connection, kind: type[R], query: Executable, /, **parameters: object) -> list[R]:
    result = db.execute(query, parameters)
    names = [str(name) for name in result.keys()]  # noqa: SIM118
    return [kind.model_validate(dict(zip(names, row, strict=True))) for row in result]


def new_id() -> str:
    return secrets.token_hex(8)
