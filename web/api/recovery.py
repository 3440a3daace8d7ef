"""Routes for a student who is stuck: hints, solutions, skipping, and starting over."""

import asyncio

from fastapi import APIRouter, Response

from web.api import views
from web.api.access import Attempts, Own
from web.api.attempts import Active, OnScreen, Resumable, meant
from web.api.files import download
from web.api.schemas import AttemptView
from web.attempts import assistance
from web.attempts.files import zipped
from web.errors import NotFound
from web.languages import _
from web.store import backups

router = APIRouter(prefix="/attempts/{id}")


@router.post("/hints/{number}")
async def take_hint(attempt: Own, number: int, step: OnScreen, registry: Attempts) -> AttemptView:
    lesson, database = await registry.lesson_of(attempt), registry.site.database
    await database.write(assistance.give_hint, attempt.id, lesson, meant(step, attempt), number)
    registry.site.changes.announce(attempt.id)
    return await views.attempt_view(registry, attempt.id)


@router.post("/solution")
async def show_solution(attempt: Own, step: OnScreen, registry: Attempts) -> AttemptView:
    lesson, database = await registry.lesson_of(attempt), registry.site.database
    await database.write(assistance.give_solution, attempt.id, lesson, meant(step, attempt))
    registry.site.changes.announce(attempt.id)
    return await views.attempt_view(registry, attempt.id)


@router.post("/skip")
async def skip_step(attempt: Own, step: OnScreen, live: Active, registry: Attempts) -> AttemptView:
    await live.progress.skip(meant(step, attempt))
    return await views.attempt_view(registry, attempt.id)


@router.post("/restart-sandbox")
async def restart_sandbox(attempt: Resumable, registry: Attempts) -> AttemptView:
    await registry.restart(attempt.id)
    return await views.attempt_view(registry, attempt.id)


@router.get("/backups/{number}")
async def download_backup(attempt: Own, number: int, registry: Attempts) -> Response:
    if (tree := await registry.site.database.read(backups.files, attempt.id, number)) is None:
        raise NotFound(_("This attempt has no such copy of earlier files."))
    files = {
        path: entry
        for path, entry in tree.entries.items()
        if entry.kind == "file" and ".terraform" not in path.split("/")
    }
    name = f"{(await registry.lesson_of(attempt)).id}-earlier-{number}.zip"
    return download(await asyncio.to_thread(zipped, files), name, "application/zip")
