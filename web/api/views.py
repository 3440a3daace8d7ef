"""What a student may see of a lesson and of an attempt. Nothing else reaches a browser."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from checker.steps import Values
from labs.checks import QuizCheck
from labs.markdown import render
from labs.model import Lesson
from sandbox.guest.layout import HOME
from web.api import schemas
from web.attempts.allowance import Allowance, allowance
from web.attempts.registry import Registry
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
    phase, activity = (supervisor.phase, supervisor.activity) if supervisor else (None, None)
    place = supervisor.place if supervisor else None
    attempt = await registry.site.database.read(attempts.get, attempt_id)
    lesson = await registry.lesson_of(attempt)
    allowed = await registry.site.database.read(allowance, attempt, lesson)
    idle = registry.site.idle_ttl(lesson)
    # The first view of a step renders its Markdown.
    return await asyncio.to_thread(_view, attempt, lesson, allowed, phase, place, activity, idle)


def _view(
    attempt: Attempt,
    lesson: Lesson,
    allowed: Allowance,
    phase: Phase | None,
    place: int | None,
    activity: Activity | None,
    idle: timedelta,
) -> schemas.AttemptView:
    summary = attempt_summary(attempt, lesson)
    ready = attempt.state == "ready"
    return schemas.AttemptView(
        **dict(summary),
        lesson=lesson_detail(lesson),
        workdir=f"{HOME}/{lesson.sandbox.workdir}",
        phase=(phase or "sandbox") if attempt.state == "starting" else None,
        place=place if attempt.state == "queued" else None,
        terminal=ready,
        activity=activity if ready else None,
        checking=ready and activity == "checking",
        steps=[_step(attempt, lesson, index) for index in range(len(lesson.steps))],
        result=step_result(attempt.result, lesson, allowed.reveal) if attempt.result else None,
        recap_html=_html(lesson.recap or "", _values(attempt)) if summary.finished else None,
        ended=_ending(attempt),
        seconds_left=max(0, (attempt.expires_at - datetime.now(UTC)).total_seconds()),
        idle_seconds=idle.total_seconds(),
        max_expires_at=attempt.max_expires_at,
    )


def _step(attempt: Attempt, lesson: Lesson, index: int) -> schemas.StepView:
    step = lesson.steps[index]
    if index > attempt.step:
        return schemas.StepView(id=step.id, title=step.title, status="locked", content=None)
    passed = index < attempt.step or attempt.passed
    values, answers = _values(attempt), attempt.answers.get(index, {})
    content = schemas.StepContent(
        text_html=_html(step.text, values),
        hints_html=[_html(hint, values) for hint in step.hints],
        success_html=_html(step.success, values) if passed and step.success else None,
        questions=[
            _question(quiz, answers.get(number, []), values)
            for number, quiz in enumerate(step.quizzes)
        ],
        actions=[action.label for action in step.actions],
        checked=bool(step.checks),
    )
    status = "passed" if passed else "open"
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


def _values(attempt: Attempt) -> Values:
    remembered = attempt.result.verdict.remembered if attempt.result and attempt.passed else {}
    return attempt.opening.values | remembered


def _html(text: str, values: Values) -> str:
    return _rendered(text, json.dumps({name: values[name] for name in values if name in text}))


@lru_cache(maxsize=4096)
def _rendered(text: str, values: str) -> str:
    """A view is built on every change, and its prose seldom differs from the last one's."""
    return render(text, json.loads(values))
