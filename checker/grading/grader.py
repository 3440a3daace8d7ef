"""Grades one submission, in a sandbox of its own."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from checker.grading import running
from checker.grading.examining import Examiner
from checker.grading.marking import failure, judged_steps, marked, sheet_of
from checker.grading.placing import placed
from checker.grading.results import Result
from checker.grading.rooting import rooted
from checker.grading.work import Refusal, Work
from checker.steps import prepare, spec_for
from checker.verdicts import say
from labs.errors import UndefinedName
from labs.model import Lesson, Submission
from labs.templates import fill_shell
from sandbox.client import Sandbox
from sandbox.errors import NoRoom, SandboxError
from sandbox.spec import SandboxSpec

TRIES = 3
Lend = Callable[[SandboxSpec], AbstractAsyncContextManager[Sandbox]]
"""Gives a fresh sandbox: `Fleet.sandbox`, or in a server one that its reaper spares."""


class Lender(Protocol):
    @property
    def sandbox(self) -> Lend: ...


log = logging.getLogger(__name__)


async def grade(
    lend: Lend, lesson: Lesson, work: Work, *, visible_only: bool = False, tries: int = TRIES
) -> Result:
    """Never raises: a fault that outlasts all `tries` is the status `error`.

    The lesson must have `scored_steps`. With `visible_only`, for a dry run, hidden checks are not
    judged, so that not even the score tells of them.
    """
    began, detail = time.monotonic(), ""
    for number in range(tries):
        await asyncio.sleep(number)
        try:
            inside = await asyncio.to_thread(rooted, lesson, work)
            async with lend(spec_for(lesson)) as sandbox:
                result = await _graded(sandbox, lesson, inside, visible_only)
            return result.model_copy(update={"seconds": round(time.monotonic() - began, 3)})
        except Refusal as refusal:
            return refused(lesson, refusal)
        except (SandboxError, UndefinedName) as error:
            detail = str(error)
        except Exception:
            log.exception("Grading a submission for %s went wrong", lesson.id)
            detail = say("error.internal").word()
    return not_graded(lesson, detail)


def refused(lesson: Lesson, refusal: Refusal) -> Result:
    """The result of files that were not taken."""
    verdicts = {step.id: failure(refusal.message) for step in judged_steps(lesson)}
    most, steps = sheet_of(lesson).max_score, marked(lesson, verdicts)
    return Result(
        status="graded", score=0, max_score=most, steps=steps, problems=(refusal.message,)
    )


def not_graded(lesson: Lesson, detail: str) -> Result:
    problem = say("grading.error", detail=detail)
    most = sheet_of(lesson).max_score
    return Result(status="error", score=None, max_score=most, problems=(problem,))


async def _graded(sandbox: Sandbox, lesson: Lesson, work: Work, visible_only: bool) -> Result:
    rules = lesson.submission or Submission()
    await prepare(sandbox, lesson)
    examiner = Examiner(sandbox, lesson, rules.timeout)
    values = await examiner.before()
    home, notes = await asyncio.to_thread(placed, lesson, await sandbox.workspace.capture(), work)
    try:
        await sandbox.workspace.restore(home)
    except NoRoom:
        raise Refusal("refused.room") from None
    run, problems = await running.run(sandbox, fill_shell(rules.run, values), rules.timeout)
    steps = marked(lesson, await examiner.after(visible_only))
    if running.crashed(run) and not all(step.passed for step in steps):
        raise SandboxError("The engine or a provider was killed, perhaps for lack of memory.")
    return Result(
        status="graded",
        score=round(sum(step.score for step in steps), 6),
        max_score=sheet_of(lesson).max_score,
        steps=steps,
        problems=tuple(problems),
        notes=(*work.notes, *notes),
        run=run,
    )
