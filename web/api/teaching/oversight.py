"""Routes for what staff can see of a student's attempt, and do to its sandbox."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from web.api import files as file_routes
from web.api import views
from web.api.access import Attempts
from web.api.schemas import AttemptSummary, FileList, StepResult
from web.api.teaching.access import StaffAttempt
from web.api.teaching.class_schemas import Request
from web.attempts.files import Files
from web.attempts.registry import Registry
from web.errors import Ended, NotNow
from web.languages import _
from web.monitoring.meetings import LONGEST
from web.monitoring.trails import latest_results
from web.store import attempts, helps
from web.store.helps import Help

router = APIRouter(prefix="/classes/{class_id}/attempts/{attempt_id}")


class MoreTime(Request):
    minutes: int = Field(30, ge=1, le=240)


class OverseenAttempt(AttemptSummary):
    step_titles: list[str]
    results: list[StepResult]
    """The latest 100, newest first."""
    helps: list[Help]


async def _files(attempt: StaffAttempt, registry: Attempts) -> Files:
    return Files(registry, attempt, (await registry.lesson_of(attempt)).sandbox.workdir)


StudentFiles = Annotated[Files, Depends(_files)]


@router.get("")
async def oversee_attempt(attempt: StaffAttempt, registry: Attempts) -> OverseenAttempt:
    return await _view(registry, attempt.id)


@router.post("/extend")
async def give_time(attempt: StaffAttempt, body: MoreTime, registry: Attempts) -> OverseenAttempt:
    try:
        clock = (await registry.live(attempt.id)).clock
    except Ended:
        raise NotNow(_("This sandbox has ended. The student can resume it.")) from None
    until = clock.expires_at + timedelta(minutes=body.minutes)
    if until > datetime.now(UTC) + LONGEST:
        hours = LONGEST // timedelta(hours=1)
        raise NotNow(_("A sandbox can be kept for {hours} hours ahead at most.", hours=hours))
    clock.hold(until)
    await clock.renew()
    return await _view(registry, attempt.id)


@router.post("/end")
async def end_sandbox(attempt: StaffAttempt, registry: Attempts) -> OverseenAttempt:
    if supervisor := registry.supervisor(attempt.id):
        await supervisor.end("dismissed")
    return await _view(registry, attempt.id)


@router.get("/files")
async def list_student_files(files: StudentFiles) -> FileList:
    return await file_routes.list_files(files)


@router.get("/files/{path:path}")
async def read_student_file(path: str, files: StudentFiles) -> Response:
    return await file_routes.read_file(path, files)


@router.get("/archive")
async def download_student_files(
    attempt: StaffAttempt, files: StudentFiles, registry: Attempts
) -> Response:
    return await file_routes.download_archive(attempt, files, registry)


async def _view(registry: Registry, attempt_id: str) -> OverseenAttempt:
    store = registry.site.database
    attempt = await store.read(attempts.get, attempt_id)
    lesson = await registry.lesson_of(attempt)
    results = await store.read(latest_results, attempt_id)
    return OverseenAttempt(
        **dict(views.attempt_summary(attempt, lesson)),
        step_titles=[step.title for step in lesson.steps],
        results=[views.step_result(each, lesson, reveal=True) for each in results],
        helps=await store.read(helps.of, attempt_id),
    )
