"""An instructor's batch of submissions, graded as `planlab grade` would."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from checker.grading.bulk import HandIn
from checker.grading.formats import FORMATS
from checker.grading.formats.sheet import Row
from checker.grading.grader import refused
from checker.grading.marking import scored_steps, sheet_of
from checker.grading.results import Result
from labs.model import Lesson
from web.classes.lessons import pinned
from web.errors import Malformed, NotFound, NotNow
from web.grading import submissions, tasks
from web.grading.submissions import Parcel
from web.languages import _
from web.store import attempts, teaching
from web.store.database import Database
from web.store.rows import Record, fetch, new_id
from web.store.teaching import grading_jobs, works

MAX_SUBMISSIONS = 5000
MAX_UNFINISHED = 20
"""Jobs of one account."""
_PAGE = 20
_ROWS = teaching.submissions


class Job(Record):
    id: str
    lesson_digest: str
    total: int
    done: int
    errors: int
    created_at: datetime
    finished_at: datetime | None


def require_few(batch: Sequence[HandIn]) -> None:
    if len(batch) > MAX_SUBMISSIONS:
        raise Malformed(_("Send {most} submissions at most at a time.", most=MAX_SUBMISSIONS))


async def create(store: Database, account_id: str, lesson: Lesson, batch: Sequence[HandIn]) -> str:
    """One submission is in memory at a time, and none is queued until all are stored."""
    if not scored_steps(lesson):
        raise Malformed(_("This lesson has nothing to grade: no step has both checks and points."))
    require_few(batch)
    id = await store.write(_open, account_id, lesson)
    try:
        for each in batch:
            parcel = await asyncio.to_thread(submissions.pack, lesson, each.read)
            await store.jot(_add, id, lesson, each, parcel)
        await store.write(_queue, id, len(batch))
    except Exception:
        await store.write(remove, id)
        raise
    return id


def of_account(db: Connection, account_id: str, id: str | None = None) -> list[Job]:
    """Newest first; with `id`, that one or none."""
    graded = select(func.count()).where(
        _ROWS.c.job_id == grading_jobs.c.id, _ROWS.c.graded_at.is_not(None)
    )
    erred = graded.where(_ROWS.c.score.is_(None))
    query = select(grading_jobs, graded.label("done"), erred.label("errors")).where(
        grading_jobs.c.account_id == account_id, grading_jobs.c.total.is_not(None)
    )
    if id is not None:
        query = query.where(grading_jobs.c.id == id)
    return fetch(db, Job, query.order_by(grading_jobs.c.created_at.desc()))


def get(db: Connection, account_id: str, id: str) -> Job:
    for found in of_account(db, account_id, id):
        return found
    raise NotFound(_("You have no such grading job. It may have been deleted for its age."))


def lesson_of(db: Connection, id: str) -> Lesson:
    query = select(grading_jobs.c.lesson_digest).filter_by(id=id)
    return pinned(db, db.execute(query).scalar_one())


def graded(db: Connection, id: str, submission_id: int) -> None:
    db.execute(delete(works).filter_by(submission_id=submission_id))
    _close_if_done(db, id)


def remove(db: Connection, id: str) -> None:
    db.execute(delete(grading_jobs).filter_by(id=id))


def remove_unreceived(db: Connection) -> None:
    """Those that a killed server was still storing, and so never acknowledged."""
    db.execute(delete(grading_jobs).filter_by(total=None))


def remove_old(db: Connection, before: datetime) -> None:
    db.execute(delete(grading_jobs).where(grading_jobs.c.finished_at < before))
    db.execute(delete(_ROWS).filter_by(kind="dry_run").where(_ROWS.c.graded_at < before))


async def results(store: Database, job: Job, format: str, reveal: bool) -> AsyncIterator[str]:
    """The file in pieces, in the order that the submissions were sent."""
    writer = FORMATS[format](sheet_of(await store.read(pinned, job.lesson_digest)))

    def page(db: Connection, ids: Sequence[int]) -> str:
        return "".join(writer.row(row_of(db, job, id, reveal)) for id in ids)

    yield writer.head()
    ids = await store.read(_ids, job.id)
    for at in range(0, len(ids), _PAGE):
        yield await store.read(page, ids[at : at + _PAGE])
    yield writer.tail()


def row_of(db: Connection, job: Job, submission_id: int, reveal: bool) -> Row:
    found = submissions.whole(db, submission_id, job_id=job.id)
    result: Result | None = found.result
    if not result:
        raise NotNow(_("This submission has not been graded yet."))
    return Row(found.name, found.student, result if reveal else result.concealed())


def _open(db: Connection, account_id: str, lesson: Lesson) -> str:
    busy = select(func.count(grading_jobs.c.id)).filter_by(account_id=account_id, finished_at=None)
    if db.execute(busy).scalar_one() >= MAX_UNFINISHED:
        raise NotNow(_("You have {most} jobs waiting. Let one finish first.", most=MAX_UNFINISHED))
    attempts.pin(db, lesson)
    row = {"account_id": account_id, "lesson_digest": lesson.digest}
    db.execute(insert(grading_jobs).values(id=(id := new_id()), created_at=_now(), **row))
    return id


def _add(db: Connection, id: str, lesson: Lesson, sent: HandIn, parcel: Parcel) -> None:
    made = submissions.add(db, "batch", parcel, sent.name, _now(), sent.student, job_id=id)
    if parcel.refusal:
        submissions.record(db, made, refused(lesson, parcel.refusal), lesson.digest)


def _queue(db: Connection, id: str, total: int) -> None:
    db.execute(update(grading_jobs).filter_by(id=id).values(total=total))
    tasks.add(db, "batch", _ids(db, id, graded_at=None))
    _close_if_done(db, id)


def _ids(db: Connection, id: str, /, **values: object) -> Sequence[int]:
    return db.scalars(select(_ROWS.c.id).filter_by(job_id=id, **values).order_by(_ROWS.c.id)).all()


def _close_if_done(db: Connection, id: str) -> None:
    waiting = exists().where(_ROWS.c.job_id == id, _ROWS.c.graded_at.is_(None))
    db.execute(update(grading_jobs).filter_by(id=id).where(~waiting).values(finished_at=_now()))


def _now() -> datetime:
    return datetime.now(UTC)
