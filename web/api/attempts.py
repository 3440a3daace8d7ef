"""Routes that start, show, move and end attempts."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request, Response

from web import tokens
from web.api import views
from web.api.access import Attempts, Caller, Lessons, Own, Token
from web.api.schemas import (
    Answer,
    AtStep,
    AttemptView,
    CreatedAttempt,
    ListedAttempt,
    NewAttempt,
    StepResult,
)
from web.api.teaching.browser import visitor_of
from web.attempts.live import Live
from web.attempts.registry import Registry
from web.classes.practice import require_practice, require_resumable
from web.store import attempts, helps

router = APIRouter(prefix="/attempts")


async def _active(attempt: Own, registry: Attempts) -> Live:
    live = await registry.live(attempt.id)
    live.clock.touch()
    return live


async def _step(body: Annotated[AtStep | None, Body()] = None) -> int | None:
    return body.step if body else None


async def _resumable(attempt: Own, account: Caller, registry: Attempts) -> attempts.Attempt:
    if not account:
        await registry.site.database.read(require_resumable, attempt.id, registry.site.options)
    return attempt


Resumable = Annotated[attempts.Attempt, Depends(_resumable)]
"""The caller's attempt, if it may be given a new sandbox."""
Active = Annotated[Live, Depends(_active)]
"""The caller's attempt, once it is ready. Asking for it counts as activity."""
OnScreen = Annotated[int | None, Depends(_step)]


@router.post("", status_code=201)
async def create_attempt(
    body: NewAttempt,
    request: Request,
    response: Response,
    account: Caller,
    registry: Attempts,
    catalogue: Lessons,
) -> CreatedAttempt:
    lesson, token = await catalogue.get(body.lesson), tokens.new_token()
    if not account:
        require_practice(lesson, registry.site.options)
    id = await registry.create(lesson, token, visitor_of(request, response))
    return await created_view(registry, id, token)


async def created_view(registry: Registry, id: str, token: str) -> CreatedAttempt:
    return CreatedAttempt(**dict(await views.attempt_view(registry, id)), token=token)


@router.get("")
async def list_attempts(token: Token, registry: Attempts) -> list[ListedAttempt]:
    database = registry.site.database
    own = await database.read(attempts.opened_by, tokens.hashed(token)) if token else []
    skips = await database.read(helps.skips, [attempt.id for attempt in own])
    summaries = [views.attempt_summary(each, await registry.lesson_of(each)) for each in own]
    return [ListedAttempt(**dict(each), skipped=skips[each.id]) for each in summaries]


@router.get("/{id}")
async def get_attempt(attempt: Own, registry: Attempts) -> AttemptView:
    return await views.attempt_view(registry, attempt.id)


@router.delete("/{id}")
async def end_attempt(attempt: Own, registry: Attempts) -> AttemptView:
    await registry.end(attempt.id)
    return await views.attempt_view(registry, attempt.id)


@router.post("/{id}/resume")
async def resume_attempt(attempt: Resumable, registry: Attempts) -> AttemptView:
    await registry.resume(attempt)
    return await views.attempt_view(registry, attempt.id)


@router.post("/{id}/extend")
async def extend_attempt(attempt: Own, live: Active, registry: Attempts) -> AttemptView:
    await live.clock.renew()
    return await views.attempt_view(registry, attempt.id)


@router.post("/{id}/check")
async def check_step(attempt: Own, live: Active, registry: Attempts) -> StepResult:
    result = await live.progress.checking.on_request()
    return await views.result_view(registry, attempt, result)


@router.post("/{id}/next")
async def next_step(attempt: Own, step: OnScreen, live: Active, registry: Attempts) -> AttemptView:
    await live.progress.advance(meant(step, attempt))
    return await views.attempt_view(registry, attempt.id)


@router.post("/{id}/restart-step")
async def restart_step(attempt: Resumable, step: OnScreen, registry: Attempts) -> AttemptView:
    if attempt.sandbox_id:
        await (await _active(attempt, registry)).progress.restart(meant(step, attempt))
    else:
        await registry.resume(attempt, rewinding=meant(step, attempt))
    return await views.attempt_view(registry, attempt.id)


@router.post("/{id}/actions/{number}")
async def press_action(
    attempt: Own, number: int, step: OnScreen, live: Active, registry: Attempts
) -> AttemptView:
    await live.progress.act(meant(step, attempt), number)
    return await views.attempt_view(registry, attempt.id)


@router.put("/{id}/answers/{number}")
async def answer_question(
    attempt: Own, number: int, body: Answer, live: Active, registry: Attempts
) -> StepResult:
    result = await live.progress.answer(meant(body.step, attempt), number, body.chosen, body.text)
    return await views.result_view(registry, attempt, result)


def meant(step: int | None, attempt: attempts.Attempt) -> int:
    """By default the step that was open on arrival, so that two requests can't move two steps."""
    return attempt.step if step is None else step
