"""Routes for `planlab grade` as a queued job."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from checker.grading import bulk
from checker.grading.bulk import HandIn
from checker.grading.formats import FORMATS
from checker.grading.formats.text import report
from checker.grading.marking import sheet_of
from checker.grading.members import Member
from checker.grading.students import Student
from checker.grading.work import Refusal
from web.api.access import Lessons
from web.api.files import download
from web.api.schemas import Schema
from web.api.teaching.access import Instructor, Store
from web.api.teaching.multipart import BODY, received
from web.classes.lessons import pinned
from web.errors import Malformed, NotNow
from web.grading import jobs, submissions
from web.grading.jobs import Job
from web.languages import _, translations

router = APIRouter(prefix="/grading-jobs")

Number = Annotated[int, Path(ge=0, lt=2**31)]


class JobView(Schema):
    id: str
    lesson: str
    state: Literal["running", "done"]
    total: int
    done: int
    errors: int
    """Those of `done` that the platform could not grade. They have no score."""
    max_score: float
    created_at: datetime
    finished_at: datetime | None


class JobEntry(Schema):
    id: int
    name: str
    student: Student
    state: submissions.State
    score: float | None


async def _job(job_id: str, account: Instructor, store: Store) -> Job:
    return await store.read(jobs.get, account.id, job_id)


OwnJob = Annotated[Job, Depends(_job)]


@router.post("", status_code=202, openapi_extra=BODY)
async def create_job(
    request: Request, account: Instructor, store: Store, catalogue: Lessons, lesson: str = ""
) -> JobView:
    async with received(request, account.id, jobs.MAX_SUBMISSIONS) as sent:
        if not (named := lesson or sent.fields.get("lesson")):
            raise Malformed(_("Name the lesson in the field `lesson`."))
        found = await catalogue.get(named)
        async with download_in(sent.files) as parts:
            batch = parts or await asyncio.to_thread(bulk.of_uploads, sent.files)
            id = await jobs.create(store, account.id, found, batch)
    return await get_job(await _job(id, account, store), store)


@router.get("")
async def list_jobs(account: Instructor, store: Store) -> list[JobView]:
    return await store.read(lambda db: [_view(db, job) for job in jobs.of_account(db, account.id)])


@router.get("/{job_id}")
async def get_job(job: OwnJob, store: Store) -> JobView:
    return await store.read(_view, job)


@router.delete("/{job_id}", status_code=204)
async def delete_job(job: OwnJob, store: Store) -> None:
    await store.write(jobs.remove, job.id)


@router.get("/{job_id}/results")
async def get_results(
    job: OwnJob, store: Store, format: str = "json", reveal: bool = False
) -> Response:
    if not (kind := FORMATS.get(format)):
        raise Malformed(_("The format must be one of: {formats}.", formats=", ".join(FORMATS)))
    if not job.finished_at:
        raise NotNow(_("This job is still running. Ask again when its state is `done`."))
    headers = download(b"", f"{job.id}-{format}.{kind.extension}", kind.media_type).headers
    del headers["content-length"]
    return StreamingResponse(jobs.results(store, job, format, reveal), headers=headers)


@router.get("/{job_id}/submissions")
async def list_entries(job: OwnJob, store: Store) -> list[JobEntry]:
    def entries(db: Connection) -> list[JobEntry]:
        found = submissions.where(db, job_id=job.id)
        return [JobEntry(**dict(each), state=each.state) for each in found]

    return await store.read(entries)


@router.get("/{job_id}/submissions/{submission_id}/report")
async def get_report(
    job: OwnJob, submission_id: Number, store: Store, reveal: bool = False
) -> Response:
    lesson = await store.read(pinned, job.lesson_digest)
    row = await store.read(jobs.row_of, job, submission_id, reveal)
    text = report(lesson.title, row, translations())
    return download(text.encode(), f"report-{submission_id}.txt", "text/plain")


@contextlib.asynccontextmanager
async def download_in(files: Sequence[Member]) -> AsyncIterator[list[HandIn] | None]:
    """Each student's part, if the upload is a bulk download and nothing else."""
    parts = None
    with await asyncio.to_thread(files[0].open) as file:
        if len(files) == 1 and not bulk.named(files[0].path):
            with contextlib.suppress(Refusal):  # it is told when the file itself is read
                parts = await asyncio.to_thread(bulk.in_download, files[0].path, file)
        yield parts


def _view(db: Connection, job: Job) -> JobView:
    lesson = pinned(db, job.lesson_digest)
    state: Literal["running", "done"] = "done" if job.finished_at else "running"
    return JobView(**dict(job), lesson=lesson.id, state=state, max_score=sheet_of(lesson).max_score)
