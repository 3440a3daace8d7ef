"""Checking the open step, on request or because the work has changed."""

import asyncio
import contextlib
import re
import time
from collections.abc import Hashable
from datetime import UTC, datetime

from checker.steps import check_step
from checker.verdicts import StepVerdict
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from web.attempts import transitions
from web.attempts.recorder import Recorder, running
from web.attempts.tenancy import Tenancy
from web.attempts.turn import Turn
from web.store import attempts
from web.store.attempts import Attempt, Result
from web.store.snapshots import Checkpoint

OUT_OF_TURN = 3
"""Seconds after which a check that is not simply `busy` has to join the queue."""
_SCRATCH = re.compile(r"(^|/)\.(bash_history|viminfo|lesshst|[^/]+\.sw[a-p])$")
"""Files that change as a student looks around or types, and are not their work."""


class Checking:
    def __init__(self, tenancy: Tenancy, sandbox: Sandbox, recorder: Recorder, turn: Turn) -> None:
        self._tenancy = tenancy
        self._sandbox = sandbox
        self._recorder = recorder
        self._turn = turn
        self._out_of_turn = asyncio.Lock()
        self._requested: tuple[float, Result] | None = None
        self._judged: Hashable = None
        self._untouched = _work(recorder.latest)

    def step_began(self) -> None:
        self._judged = self._requested = None
        self._untouched = _work(self._recorder.latest)

    def judge_again(self) -> None:
        """Note a change that no snapshot shows."""
        self._judged = None

    async def on_request(self) -> Result:
        asked = time.monotonic()
        if busy := await self._busy():
            return busy
        async with self._turn.take() as attempt:
            if attempt.result and attempt.passed:
                return attempt.result
            # Requests that queued together share the first check to begin after they came.
            if not self._requested or self._requested[0] < asked:
                self._requested = time.monotonic(), await self._check(attempt, requested=True)
            return self._requested[1]

    async def on_change(self) -> None:
        async with self._turn.take() as attempt:
            if attempt.passed or _work(self._recorder.latest) == self._judged:
                return
            if not await self._sandbox.workspace.working():
                await self._check(attempt, requested=False)

    async def _busy(self) -> Result | None:
        """`busy` takes no engine run, so it waits in no queue. Any other verdict is dropped."""
        async with self._out_of_turn:
            attempt = await self._tenancy.attempt()
            try:
                async with asyncio.timeout(OUT_OF_TURN):
                    history = await self._sandbox.workspace.history()
                    if attempt.passed or not (history.locked or running(history)):
                        return None
                    verdict = await self._judge(attempt)
            except (SandboxError, TimeoutError):
                return None
            if verdict.verdict != "busy":
                return None
            result = _result(attempt, verdict, requested=True)
            await self._tenancy.change(attempts.record, result)
            self.judge_again()
            return result

    async def _check(self, attempt: Attempt, requested: bool) -> Result:
        site, queued = self._tenancy.site, time.monotonic()
        with self._turn.showing("checking"):
            async with site.checks:
                # Taken before the evidence, this copy holds nothing that is done during the check.
                seen = await self._copy()
                whole = self._recorder.whole
                verdict = await self._judge(attempt)
            site.metrics.checks.labels(verdict.verdict).observe(time.monotonic() - queued)
            result = _result(attempt, verdict, requested)
            work = _work(seen)
            if verdict.verdict == "pass":
                checkpoint = seen if whole else await self._copy()
                await self._tenancy.change(transitions.pass_step, result, checkpoint)
            elif requested or (
                # Nobody needs telling that a step they have yet to touch is not done.
                verdict.verdict != "busy" and (attempt.result or work != self._untouched)
            ):
                await self._tenancy.change(attempts.record, result)
            self._judged = work if verdict.verdict == "fail" else None
        return result

    async def _copy(self) -> Checkpoint:
        # A sandbox that can't be copied is the checker's to report, as the verdict `error`.
        with contextlib.suppress(SandboxError):
            await self._recorder.save()
        return self._recorder.latest

    async def _judge(self, attempt: Attempt) -> StepVerdict:
        lesson, given = self._tenancy.lesson, attempt.answers.get(attempt.step, {})
        answers = [given.get(index, []) for index in range(len(lesson.steps[attempt.step].quizzes))]
        return await check_step(self._sandbox, lesson, attempt.step, attempt.opening, answers)


def _result(attempt: Attempt, verdict: StepVerdict, requested: bool) -> Result:
    now = datetime.now(UTC)
    return Result(step=attempt.step, verdict=verdict, requested=requested, checked_at=now)


def _work(checkpoint: Checkpoint) -> Hashable:
    """Equal for two checkpoints between which the student did nothing that a check could see."""
    files = frozenset(
        (path, entry.kind, entry.mode, entry.digest)
        for path, entry in checkpoint.files.entries.items()
        if not _SCRATCH.search(path)
    )
    return files, checkpoint.commands, len(checkpoint.history.commands), checkpoint.calls
