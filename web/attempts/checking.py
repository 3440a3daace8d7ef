"""Checking the open step, on request or because the work has changed.

A check joins the queue only when it comes to need the probe. If it must wait there, it gives up
its attempt's turn and starts over, on fresh evidence, once it is served.
"""

import asyncio
import contextlib
import time
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import UTC, datetime

from checker.steps import Opening, check_step
from checker.verdicts import StepVerdict, say
from labs.hiding import has_hidden, without_hidden
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.probe import Crowded
from web.attempts import transitions
from web.attempts.handover import handover
from web.attempts.recorder import Recorder, Sight
from web.attempts.tenancy import Tenancy
from web.attempts.turn import Turn
from web.attempts.witness import Witness
from web.classes import practice
from web.errors import NotNow
from web.languages import _
from web.store import attempts
from web.store.attempts import Attempt, Result
from web.store.snapshots import Checkpoint


@dataclass(frozen=True)
class _Judged:
    ended: float
    evidence: Hashable
    result: Result


class Checking:
    def __init__(self, tenancy: Tenancy, sandbox: Sandbox, recorder: Recorder, turn: Turn) -> None:
        self._tenancy = tenancy
        self._line = tenancy.site.checks
        self._sandbox = sandbox
        self._recorder = recorder
        self._turn = turn
        self._callers = 0
        self._witness = Witness(tenancy, recorder, turn)
        self.step_began()

    def step_began(self) -> None:
        self._judged: _Judged | None = None
        self._untouched = Sight.of(self._recorder.latest)
        self._failed: Opening | None = None
        self._sights: list[Sight] = []
        """Those from before the check had to queue."""

    def judge_again(self) -> None:
        """Note a change that no snapshot shows."""
        self._judged = None

    async def on_saved(self) -> None:
        await self._witness.saw(datetime.now(UTC), requested=False)

    async def keep_work(self) -> None:
        """For a class: the work as it is at this moment counts, whenever it comes to be judged."""
        if await self._witness.in_class():
            asked = datetime.now(UTC)
            await self._copy()
            await self._witness.saw(asked, requested=True)

    async def on_request(self) -> Result:
        await self.keep_work()
        result = await self._in_turn(requested=True)
        if result is None:
            raise NotNow(_("This step was skipped, so there is nothing to check."))
        return result

    async def on_change(self) -> None:
        await self._in_turn(requested=False)

    async def _in_turn(self, requested: bool) -> Result | None:
        asked, who = time.monotonic(), self._tenancy.attempt_id
        self._callers += 1
        try:
            while True:
                with contextlib.suppress(Crowded):
                    async with self._turn.take() as attempt:
                        if attempt.done:
                            return attempt.result
                        return await (self._requested if requested else self._unasked)(
                            attempt, asked
                        )
                self._tenancy.announce()
                await self._line.wait(who)
        finally:
            self._callers -= 1
            if not self._callers:
                self._line.leave(who)

    async def _requested(self, attempt: Attempt, asked: float) -> Result:
        judged = self._judged if self._judged and self._judged.ended >= asked else None
        if not judged:
            # A look is worth its time only if it can spare the probe a second run.
            with contextlib.suppress(Crowded):
                return await self._check(attempt, None, asked, requested=True)
        sight = await self._look()
        if judged and judged.evidence == _evidence(attempt, sight):
            if not judged.result.requested:
                result = judged.result.model_copy(update={"requested": True})
                await self._tenancy.note(attempts.record, result)
                self._judged = judged = _Judged(judged.ended, judged.evidence, result)
            return judged.result
        return await self._check(attempt, sight, asked, requested=True)

    async def _unasked(self, attempt: Attempt, asked: float) -> Result | None:
        judged, sight = self._judged, await self._look()
        failing = judged and judged.result.verdict.verdict == "fail"
        if judged and failing and judged.evidence == _evidence(attempt, sight):
            return None
        if await self._sandbox.workspace.working():
            return None
        return await self._check(attempt, sight, asked, requested=False)

    async def _check(
        self, attempt: Attempt, seen: Sight | None, asked: float, requested: bool
    ) -> Result:
        """Raises Crowded, which without `seen` it does on any need for the probe."""
        tenancy, sight = self._tenancy, seen or Sight.of(self._recorder.latest)
        if seen:
            self._sights = [*self._sights[:1], seen]
        with self._turn.showing("checking"):
            began, lesson = datetime.now(UTC), tenancy.lesson
            verdict, checkpoint = await self._judge(attempt, requested, may_probe=bool(seen))
            tenancy.site.metrics.checks.labels(verdict.verdict).observe(time.monotonic() - asked)
            now = datetime.now(UTC)
            result = Result(step=attempt.step, verdict=verdict, requested=requested, checked_at=now)
            passed = (checkpoint or await self._copy()) if verdict.verdict == "pass" else None
            await self._witness.heard(lesson, sight, verdict, began, requested)
            if passed:
                await self._pass(attempt, result, passed)
            elif requested or self._is_news(attempt, verdict, sight):
                await tenancy.note(attempts.record, result)
        if verdict.verdict == "fail":
            self._failed, self._sights = Opening(commands=sight.commands, calls=sight.calls), []
        self._judged = _Judged(time.monotonic(), seen and _evidence(attempt, seen), result)
        return result

    def _is_news(self, attempt: Attempt, verdict: StepVerdict, sight: Sight) -> bool:
        """Nobody needs telling twice, or that a step they have yet to touch is not done."""
        if verdict.verdict == "busy":
            return False
        if attempt.result:
            return verdict != attempt.result.verdict
        return sight.work != self._untouched.work

    async def _judge(
        self, attempt: Attempt, requested: bool, may_probe: bool
    ) -> tuple[StepVerdict, Checkpoint | None]:
        """Raises Crowded. While the probe works, the checkpoint that a pass needs is taken too."""
        lesson, who = self._tenancy.lesson, self._tenancy.attempt_id
        given = attempt.answers.get(attempt.step, {})
        answers = [given.get(index, []) for index in range(len(lesson.steps[attempt.step].quizzes))]
        withheld = False
        if has_hidden(lesson.steps[attempt.step]):
            in_class, database = await self._witness.in_class(), self._tenancy.site.database
            withheld = not in_class and await database.read(
                practice.withholds_hidden_checks, lesson
            )
            if in_class or withheld:
                lesson = without_hidden(lesson, attempt.step, answers)
        copying: asyncio.Task[Checkpoint] | None = None

        def admit() -> bool:
            nonlocal copying
            if served := may_probe and self._line.join(who, yielding=not requested):
                copying = copying or asyncio.create_task(self._copy())
            return served

        try:
            with self._sandbox.probe.admitting(admit):
                verdict = await check_step(
                    self._sandbox, lesson, attempt.step, attempt.opening, answers
                )
            self._line.leave(who)
            checkpoint = await copying if copying else None
        finally:
            if copying:
                copying.cancel()
        if withheld and verdict.verdict == "pass" and not verdict.note:
            verdict = verdict.model_copy(update={"note": say("hidden.left_out")})
        return verdict, checkpoint if self._recorder.whole else None

    async def _pass(self, attempt: Attempt, result: Result, checkpoint: Checkpoint) -> None:
        steps = self._tenancy.lesson.steps[attempt.step :]
        sights, ended = [*self._sights, Sight.of(checkpoint)], checkpoint.opening({})
        with contextlib.suppress(SandboxError):
            failed = self._failed or attempt.opening
            ended = await handover(self._sandbox.cloud, steps, failed, sights)
        await self._tenancy.change(transitions.pass_step, result, checkpoint, ended)

    async def _look(self) -> Sight:
        # A sandbox that can't be read is the checker's to report, as the verdict `error`.
        with contextlib.suppress(SandboxError):
            return await self._recorder.look()
        return Sight.of(self._recorder.latest)

    async def _copy(self) -> Checkpoint:
        with contextlib.suppress(SandboxError):
            await self._recorder.save()
        return self._recorder.latest


def _evidence(attempt: Attempt, sight: Sight) -> Hashable:
    return sight.work, repr(attempt.answers.get(attempt.step)), attempt.lesson_digest
