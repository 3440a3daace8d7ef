"""An attempt's snapshots. Each content is stored once, for as long as any snapshot uses it."""

import hashlib
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, Table, bindparam, delete, exists, insert, select

from checker.steps import Opening, Values
from sandbox.client import Snapshot
from sandbox.records import History
from sandbox.tree import Entry, Tree
from web.store import attempts
from web.store.tables import contents, snapshots, uses

Role = str
"""`latest` is the work as it stands, `first` as the lesson began, `opening` as the open step began,
and `passed` as that step was passed or skipped. Other modules number roles of their own."""

_BATCH = 500
"""Digests in one statement, well below any database's limit on parameters."""


class Checkpoint(Snapshot):
    """A snapshot, with where its logs stand."""

    calls: int

    @property
    def commands(self) -> int:
        return max((command.number for command in self.history.commands), default=0)

    def opening(self, values: Values) -> Opening:
        """That of a step which begins here."""
        return Opening(commands=self.commands, calls=self.calls, values=dict(values))


class _Listed(BaseModel):
    kind: Literal["file", "folder", "link"]
    mode: int
    mtime: float
    digest: str


class _Manifest(BaseModel):
    """A checkpoint with digests in the place of content."""

    entries: dict[str, _Listed]
    skipped: tuple[str, ...]
    cloud: str
    history: str
    calls: int


def save(db: Connection, sandbox_id: str, role: Role, checkpoint: Checkpoint) -> None:
    """Replace the snapshot in `role`. Raises Ended."""
    put(db, attempts.held_by(db, sandbox_id).id, role, checkpoint)


def put(db: Connection, attempt_id: str, role: Role, checkpoint: Checkpoint) -> None:
    data = {entry.digest: entry.data for entry in checkpoint.files.entries.values()}

    def include(content: bytes) -> str:
        data[digest := hashlib.sha256(content).hexdigest()] = content
        return digest

    manifest = _Manifest(
        entries={
            path: _Listed.model_validate(entry, from_attributes=True)
            for path, entry in checkpoint.files.entries.items()
        },
        skipped=checkpoint.files.skipped,
        cloud=include(checkpoint.cloud),
        history=include(checkpoint.history.model_dump_json().encode()),
        calls=checkpoint.calls,
    )
    _use(db, attempt_id, role, data)
    db.execute(delete(snapshots).where(_of(snapshots, attempt_id, role)))
    row = {"attempt_id": attempt_id, "role": role, "manifest": manifest.model_dump_json()}
    db.execute(insert(snapshots), row)


def drop(db: Connection, attempt_id: str, role: Role) -> None:
    db.execute(delete(snapshots).where(_of(snapshots, attempt_id, role)))
    _use(db, attempt_id, role, {})


def drop_all(db: Connection, attempt_id: str) -> None:
    for role in roles(db, attempt_id):
        drop(db, attempt_id, role)


def roles(db: Connection, attempt_id: str) -> set[Role]:
    return set(db.scalars(select(snapshots.c.role).where(snapshots.c.attempt_id == attempt_id)))


def load(db: Connection, attempt_id: str, role: Role) -> Checkpoint | None:
    document = db.scalar(select(snapshots.c.manifest).where(_of(snapshots, attempt_id, role)))
    if document is None:
        return None
    manifest = _Manifest.model_validate_json(document)
    rows = db.execute(select(contents).join(uses).where(_of(uses, attempt_id, role)))
    data = {row.digest: row.data for row in rows}
    entries = {
        path: Entry(
            kind=listed.kind, mode=listed.mode, mtime=listed.mtime, data=data[listed.digest]
        )
        for path, listed in manifest.entries.items()
    }
    return Checkpoint(
        files=Tree(entries=entries, skipped=manifest.skipped),
        cloud=data[manifest.cloud],
        history=History.model_validate_json(data[manifest.history]),
        calls=manifest.calls,
    )


def _use(db: Connection, attempt_id: str, role: Role, data: dict[str, bytes]) -> None:
    """Make `data` all that a snapshot uses, writing only the difference."""
    used = set(db.scalars(select(uses.c.digest).where(_of(uses, attempt_id, role))))
    added = list(data.keys() - used)
    for start in range(0, len(added), _BATCH):
        batch = added[start : start + _BATCH]
        stored = db.scalars(select(contents.c.digest).where(contents.c.digest.in_(batch)))
        if new := set(batch).difference(stored):
            db.execute(
                insert(contents), [{"digest": digest, "data": data[digest]} for digest in new]
            )
        rows = [{"attempt_id": attempt_id, "role": role, "digest": digest} for digest in batch]
        db.execute(insert(uses), rows)
    if gone := [{"gone": digest} for digest in used - data.keys()]:
        use = uses.c.digest == bindparam("gone")
        db.execute(delete(uses).where(_of(uses, attempt_id, role), use), gone)
        unused = ~exists().where(uses.c.digest == contents.c.digest)
        db.execute(delete(contents).where(contents.c.digest == bindparam("gone"), unused), gone)


def _of(table: Table, attempt_id: str, role: Role) -> ColumnElement[bool]:
    return (table.c.attempt_id == attempt_id) & (table.c.role == role)
