"""What a student may see of a lesson and of an attempt. Nothing else reaches a browser."""

import asyncio
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Literal

from checker.steps import Values
from labs.checks import QuizCheck
from labs.markdown import render
from labs.model import Lesson
from sandbox.guest.layout import HOME
from web.api import schemas
from web.api.solutions import solution_parts
from web.attempts.allowance import allowance
from web.attempts.assistance import Standing, standing
from web.attempts.registry import Registry
from web.attempts.tenancy import Site
from web.languages import N_, _, translations
from web.states import Activity, EndReason, Phase
from web.store import attempts
from web.store.attempts import Attempt, Result

_ENDINGS: dict[EndReason, str] = {
    "idle": N_("The sandbox ended because it stood idle."),
    "cap": N_("The sandbox reached its time limit."),
    "deleted": N_("You ended the sandbox."),
    "dismissed": N_("Your instructor ended the sandbox."),
    "died": N_("The sandbox stopped unexpectedly."),
    "start-failed": N_("The sandbox could not start."),
}


@dataclass(frozen=True)
class _Motion:
    """What only an attempt's supervisor knows."""

    phase: Phase | None = None
    place: int | None = None
    activity: Activity | None = None
    memory_kills: int = 0


def lesson_summary(lesson: Lesson) -> schemas.LessonSummary:
    return schemas.LessonSummary(
        id=lesson.id,
        title=lesson.title,
        summary=lesson.summary,
        language=lesson.language,
        minutes=lesson.minutes,
        step_count=len(lesson.steps),
        engine=lesson.sandbox.engines[0],
    )


def lesson_detail(lesson: Lesson) -> schemas.LessonDetail:
    return schemas.LessonDetail(
        **dict(lesson_summary(lesson)),
        introduction_html=_html(lesson.introduction or "", {}),
        step_titles=[step.title for step in lesson.steps],
    )


def step_result(result: Result, lesson: Lesson, reveal: bool) -> schemas.StepResult:
    verdict = result.verdict
    return schemas.StepResult(
        verdict=verdict.verdict,
        step=result.step,
        step_id=lesson.steps[result.step].id,
        checks=[
            schemas.CheckResult(
                verdict=check.verdict, message=check.word(translations(), reveal=reveal)
            )
            for check in verdict.checks
        ],
        note=verdict.note.word(translations()) if verdict.note else None,
        dead_end=why.word(translations()) if (why := verdict.dead_end(reveal=reveal)) else None,
        requested=result.requested,
        checked_at=result.checked_at,
    )


async def result_view(registry: Registry, attempt: Attempt, result: Result) -> schemas.StepResult:
    lesson = await registry.lesson_of(attempt)
    allowed = await registry.site.database.read(allowance, attempt, lesson)
    return step_result(result, lesson, allowed.reveal)


def attempt_summary(attempt: Attempt, lesson: Lesson) -> schemas.AttemptSummary:
    return schemas.AttemptSummary(
        id=attempt.id,
        lesson_id=lesson.id,
        lesson_title=lesson.title,
        state=attempt.state,
        step=attempt.step,
        step_id=lesson.steps[attempt.step].id,
        step_count=len(lesson.steps),
        finished=attempt.done and attempt.step == len(lesson.steps) - 1,
        created_at=attempt.created_at,
        expires_at=attempt.expires_at,
    )


async def attempt_view(registry: Registry, attempt_id: str) -> schemas.AttemptView:
    # Asked before the store, so that a view never shows a check as over without its result.
    supervisor = registry.supervisor(attempt_id)
    now = (
        _Motion(supervisor.phase, supervisor.place, supervisor.activity, supervisor.memory_kills)
        if supervisor
        else _Motion()
    )
    attempt = await registry.site.database.read(attempts.get, attempt_id)
    lesson = await registry.lesson_of(attempt)
    had = await registry.site.database.read(standing, attempt, lesson)
    # The first view of a step renders its Markdown.
    return await asyncio.to_thread(_view, attempt, lesson, had, now, registry.site)


def _view(
    attempt: Attempt, lesson: Lesson, had: Standing, now: _Motion, site: Site
) -> schemas.AttemptView:
    summary = attempt_summary(attempt, lesson)
    ready = attempt.state == "ready"
    return schemas.AttemptView(
        **dict(summary),
        lesson=lesson_detail(lesson),
        workdir=f"{HOME}/{lesson.sandbox.workdir}",
        phase=(now.phase or "sandbox") if attempt.state == "starting" else None,
        place=now.place if attempt.state == "queued" else None,
        terminal=ready,
        activity=now.activity if ready else None,
        checking=ready and now.activity == "checking",
        steps=[_step(attempt, lesson, had, index) for index in range(len(lesson.steps))],
        result=step_result(attempt.result, lesson, had.allowed.reveal) if attempt.result else None,
        offers=_offers(attempt, lesson, had),
        backups=[schemas.Backup(**dict(backup)) for backup in had.backups],
        memory_kills=now.memory_kills if ready else 0,
        keep_seconds=None if had.kept else site.options.keep_attempts.total_seconds(),
        recap_html=_html(lesson.recap or "", attempt.values) if summary.finished else None,
        ended=_ending(attempt),
        seconds_left=max(0, (attempt.expires_at - datetime.now(UTC)).total_seconds()),
        idle_seconds=site.idle_ttl(lesson).total_seconds(),
        max_expires_at=attempt.max_expires_at,
    )


def _offers(
    attempt: Attempt, lesson: Lesson, had: Standing
) -> list[Literal["hint", "solution", "skip"]]:
    step, allowed = attempt.step, had.allowed
    offered: dict[Literal["hint", "solution", "skip"], bool] = {
        "hint": allowed.hints and had.taken(step, "hint") < len(lesson.steps[step].hints),
        "solution": allowed.solution and not had.taken(step, "solution"),
        "skip": allowed.skip,
    }
    return [name for name, on in offered.items() if on and had.begun and not attempt.done]


def _step(attempt: Attempt, lesson: Lesson, had: Standing, index: int) -> schemas.StepView:
    step = lesson.steps[index]
    if index > attempt.step or not had.begun:
        return schemas.StepView(id=step.id, title=step.title, status="locked", content=None)
    done = index < attempt.step or attempt.done
    skipped = done and had.taken(index, "skip") > 0
    values, answers = attempt.values, attempt.answers.get(index, {})
    content = schemas.StepContent(
        text_html=_html(step.text, values),
        hints_html=[_html(hint, values) for hint in step.hints[: had.taken(index, "hint")]],
        hint_count=len(step.hints),
        solution=[*solution_parts(step, partial(_html, values=values))]
        if had.taken(index, "solution")
        else None,
        success_html=_html(step.success, values) if done and not skipped and step.success else None,
        questions=[
            _question(quiz, answers.get(number, []), values)
            for number, quiz in enumerate(step.quizzes)
        ],
        actions=[action.label for action in step.actions],
        checked=bool(step.checks),
    )
    status = "skipped" if skipped else "passed" if done else "open"
    return schemas.StepView(id=step.id, title=step.title, status=status, content=content)


def _question(quiz: QuizCheck, given: list[str], values: Values) -> schemas.Question:
    return schemas.Question(
        question_html=_html(quiz.question, values),
        options_html=[_html(option, values) for option in quiz.options],
        multiple=bool(quiz.options) and len(quiz.answer) > 1,
        chosen=[index for index, option in enumerate(quiz.options) if option in given],
        text="" if quiz.options else "".join(given),
    )


def _ending(attempt: Attempt) -> schemas.Ending | None:
    if not (reason := attempt.end_reason):
        return None
    sentences = [_ENDINGS[reason]]
    if reason in ("died", "start-failed"):
        sentences.append(attempt.end_cause or N_("The server's log says why."))
    if reason != "start-failed":
        sentences.append(N_("Your files and progress are kept."))
    return schemas.Ending(reason=reason, message=" ".join(map(_, sentences)))


def _html(text: str, values: Values) -> str:
    return _rendered(text, json.dumps({name: values[name] for name in values if name in text}))


@lru_cache(maxsize=4096)
def _rendered(text: str, values: str) -> str:
    """A view is built on every change, and its prose seldom differs from the last one's."""
    return render(text, json.loads(values))
