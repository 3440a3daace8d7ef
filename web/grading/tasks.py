"""The queue. A task is a row, which goes in the transaction that stores its outcome."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from web.store.rows import Record, fetch
from web.store.teaching import tasks

Kind = Literal["dry_run", "hand_in", "download", "batch", "regrade", "test"]
AWAITED = ("dry_run", "hand_in")
"""A student is looking at the page."""


class Task(Record):
    id: int
    kind: Kind
    submission_id: int | None
    regrade_id: str | None
    upload_id: str | None
    errors: int


def add(
    db: Connection,
    kind: Kind,
    submission_ids: Sequence[int | None],
    behind: int = 0,
    /,
    **about: str,
) -> None:
    """They take turns with those that are waiting, so a small batch never waits for a large one.

    `behind` counts those of the same batch that were added before.
    """
    front = select(func.min(tasks.c.turn)).filter_by(claimed=False, errors=0)
    turns = enumerate(submission_ids, (db.scalar(front) or 0) + behind + 1)
    if rows := [{"submission_id": id, "turn": turn} for turn, id in turns]:
        db.execute(insert(tasks).values(kind=kind, claimed=False, errors=0, **about), rows)


def any_ready(db: Connection, awaited: bool) -> bool:
    return db.scalar(_next(awaited)) is not None


def claim(db: Connection, awaited: bool) -> Task | None:
    """With `awaited`, only a student's, and dry runs first."""
    chosen = _next(awaited).with_for_update(skip_locked=True).scalar_subquery()
    taken = update(tasks).where(tasks.c.id == chosen, ~tasks.c.claimed).values(claimed=True)
    return next(iter(fetch(db, Task, taken.returning(tasks))), None)


def finish(db: Connection, task: Task) -> bool:
    """False if it was withdrawn meanwhile, and its outcome is not wanted."""
    return bool(db.execute(delete(tasks).filter_by(id=task.id)).rowcount)


def release(db: Connection, task: Task) -> None:
    db.execute(update(tasks).filter_by(id=task.id).values(claimed=False))


def postpone(db: Connection, task: Task) -> None:
    """After a fault of the platform: soon at first, daily in the end."""
    pause = min(timedelta(seconds=5 * 4 ** min(task.errors, 8)), timedelta(days=1))
    later = {"errors": task.errors + 1, "retry_at": datetime.now(UTC) + pause}
    db.execute(update(tasks).filter_by(id=task.id).values(claimed=False, **later))


def recover(db: Connection) -> None:
    """At a server's start, which may also have put right whatever made a task err."""
    db.execute(update(tasks).values(claimed=False, retry_at=None))


def _next(awaited: bool) -> Select[int]:
    due = tasks.c.retry_at.is_(None) | (tasks.c.retry_at <= datetime.now(UTC))
    ready = select(tasks.c.id).where(~tasks.c.claimed, due)
    if awaited:
        ready = ready.where(tasks.c.kind.in_(AWAITED)).order_by(tasks.c.kind != "dry_run")
    return ready.order_by(tasks.c.turn, tasks.c.id).limit(1)
