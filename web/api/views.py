"""What a student may see of a lesson and of an attempt. Nothing else reaches a browser."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Literal

from checker.verdicts import Advice, CheckVerdict
from labs.checks import QuizCheck
from labs.markdown import as_phrase
from labs.model import Lesson, Step
from sandbox.guest.layout import HOME
from web.api import schemas
from web.api.lesson_views import lesson_detail
from web.api.prose import Prose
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
_FILES_ONLY = N_(
    "Resuming brings back only your files, not your containers. To have them again, run"
    " `terraform apply` or restart the step."
)


@dataclass(frozen=True)
class _Motion:
    """What only an attempt's supervisor knows."""

    phase: Phase | None = None
    place: int | None = None
    activity: Activity | None = None
    memory_kills: int = 0


def _check_result(
    check: CheckVerdict, prose: Prose, step: Step, reveal: bool
) -> schemas.CheckResult:
    words = None
    if check.advice:
        text, language = prose.passage(check.advice.text, step)
        advice = Advice(text=text, values=check.advice.values)
        check = check.model_copy(update={"advice": advice})
        words = schemas.Words(text=advice.word(), language=language)
    message = check.word(translations(), reveal=reveal)
    return schemas.CheckResult(verdict=check.verdict, message=message, advice=words)


def step_result(result: Result, lesson: Lesson, reveal: bool) -> schemas.StepResult:
    verdict, step, prose = result.verdict, lesson.steps[result.step], Prose(lesson)
    return schemas.StepResult(
        verdict=verdict.verdict,
        step=result.step,
        step_id=step.id,
        checks=[_check_result(check, prose, step, reveal) for check in verdict.checks],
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
        lesson_title=Prose(lesson).passage(lesson.title).text,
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
    prose = Prose(lesson, attempt.id, attempt.values)
    ready = attempt.state == "ready"
    return schemas.AttemptView(
        **dict(summary),
        lesson=lesson_detail(prose),
        workdir=f"{HOME}/{lesson.sandbox.workdir}",
        phase=(now.phase or "sandbox") if attempt.state == "starting" else None,
        place=now.place if attempt.state == "queued" else None,
        terminal=ready,
        activity=now.activity if ready else None,
        checking=ready and now.activity == "checking",
        steps=[_step(attempt, prose, had, index) for index in range(len(lesson.steps))],
        result=step_result(attempt.result, lesson, had.allowed.reveal) if attempt.result else None,
        offers=_offers(attempt, lesson, had),
        backups=[schemas.Backup(**dict(backup)) for backup in had.backups],
        memory_kills=now.memory_kills if ready else 0,
        keep_seconds=None if had.kept else site.options.keep_attempts.total_seconds(),
        recap_html=prose.html(lesson.recap or "") if summary.finished else None,
        ended=_ending(attempt, lesson),
        seconds_left=max(0, (attempt.expires_at - datetime.now(UTC)).total_seconds()),
        idle_seconds=site.idle_ttl(lesson).total_seconds(),
        max_expires_at=attempt.max_expires_at,
        watchers=site.watchers.of(attempt.id),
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


def _step(attempt: Attempt, prose: Prose, had: Standing, index: int) -> schemas.StepView:
    step = prose.lesson.steps[index]
    title = prose.passage(step.title, step).text
    if index > attempt.step or not had.begun:
        return schemas.StepView(id=step.id, title=title, status="locked", content=None)
    done = index < attempt.step or attempt.done
    skipped = done and had.taken(index, "skip") > 0
    html, answers = partial(prose.html, step=step), attempt.answers.get(index, {})
    labels = [prose.passage(action.label, step) for action in step.actions]
    content = schemas.StepContent(
        text_html=html(step.text),
        hints_html=[html(hint) for hint in step.hints[: had.taken(index, "hint")]],
        hint_count=len(step.hints),
        solution=[*solution_parts(step, prose)] if had.taken(index, "solution") else None,
        success_html=html(step.success) if done and not skipped and step.success else None,
        questions=[
            _question(quiz, answers.get(number, []), html)
            for number, quiz in enumerate(step.quizzes)
        ],
        actions=[label.text for label in labels],
        action_languages=[label.language for label in labels],
        checked=bool(step.checks),
    )
    status = "skipped" if skipped else "passed" if done else "open"
    return schemas.StepView(id=step.id, title=title, status=status, content=content)


def _question(quiz: QuizCheck, given: list[str], html: Callable[[str], str]) -> schemas.Question:
    return schemas.Question(
        question_html=html(quiz.question),
        options_html=[html(as_phrase(option)) for option in quiz.options],
        multiple=bool(quiz.options) and len(quiz.answer) > 1,
        chosen=[index for index, option in enumerate(quiz.options) if option in given],
        text="" if quiz.options else "".join(given),
    )


def _ending(attempt: Attempt, lesson: Lesson) -> schemas.Ending | None:
    if not (reason := attempt.end_reason):
        return None
    sentences = [_ENDINGS[reason]]
    if reason in ("died", "start-failed"):
        sentences.append(attempt.end_cause or N_("The server's log says why."))
    if reason != "start-failed":
        sentences.append(N_("Your files and progress are kept."))
        sentences += [_FILES_ONLY] if lesson.sandbox.docker else []
    return schemas.Ending(reason=reason, message=" ".join(map(_, sentences)))
