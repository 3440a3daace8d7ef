"""Judging stored work in sandboxes that no student can reach.

This is where hidden checks run, so neither a verdict, a delay nor a script's files can tell a
student anything of them. It also makes good the checks that erred, and carries out regrades.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from typing import NoReturn

from checker.steps import check_step, spec_for
from checker.verdicts import StepVerdict
from labs.model import Lesson
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from web.attempts.registry import Registry
from web.classes import backlog, marks, regrades
from web.classes.backlog import Batch
from web.classes.lessons import pinned
from web.classes.marks import Mark
from web.racing import alongside

log = logging.getLogger(__name__)

PAUSE = 1
TRIES = 3
"""For a mark in a regrade. A student's own verdict is tried for until it comes."""


class Examiner:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._database = registry.site.database
        self._in_hand: set[str] = set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with alongside(self._run()):
            yield

    async def _run(self) -> NoReturn:
        desks = asyncio.Semaphore(max(1, self._registry.site.options.max_checks // 2))
        async with asyncio.TaskGroup() as group:
            while True:
                await desks.acquire()
                batch = await self._next()
                self._in_hand.add(batch.attempt_id)
                group.create_task(self._sit(batch)).add_done_callback(lambda _: desks.release())

    async def _next(self) -> Batch:
        while True:
            try:
                if batch := await self._database.read(backlog.next_batch, list(self._in_hand)):
                    return batch
            except Exception:
                log.exception("The work that awaits a verdict could not be read.")
            await asyncio.sleep(PAUSE)

    async def _sit(self, batch: Batch) -> None:
        try:
            async with contextlib.aclosing(_Desk(self._registry, batch.lesson)) as desk:
                for mark in batch.marks:
                    if batch.regrade_id:
                        await self._regrade(desk, batch.regrade_id, mark)
                    else:
                        await self._make_good(desk, mark)
        except Exception:
            log.exception("The work of attempt %s was not judged.", batch.attempt_id)
            await asyncio.sleep(10 * PAUSE)
        finally:
            self._in_hand.remove(batch.attempt_id)

    async def _make_good(self, desk: "_Desk", mark: Mark) -> None:
        if await self._database.write(marks.is_owed, mark):
            verdict = await desk.judge(mark, desk.lesson)
            await self._database.write(marks.make_good, mark, verdict, desk.lesson.digest)

    async def _regrade(self, desk: "_Desk", id: str, mark: Mark) -> None:
        if await self._database.read(regrades.is_needless, id, mark):
            await self._database.jot(regrades.find, id, mark, "spare")
            return
        verdict = await desk.judge(mark, desk.lesson, TRIES)
        if verdict and verdict.verdict == "fail" and mark.status == "pass":
            # A snapshot lacks running programs. If the checks that passed the work fail it too,
            # the fault is the snapshot's.
            old = await self._database.read(pinned, mark.lesson_digest)
            control = await desk.judge(mark, old, TRIES)
            verdict = verdict if control and control.verdict == "pass" else None
        finding: regrades.Finding = "inconclusive"
        if verdict:
            finding = "pass" if verdict.verdict == "pass" else "fail"
        await self._database.jot(regrades.find, id, mark, finding, verdict)


class _Desk:
    """A sandbox that is started when it is first needed, and anew after a fault."""

    def __init__(self, registry: Registry, lesson: Lesson) -> None:
        self._registry = registry
        self._stack = contextlib.AsyncExitStack()
        self._sandbox: Sandbox | None = None
        self.lesson = lesson

    async def judge(self, mark: Mark, lesson: Lesson, tries: int = 1) -> StepVerdict | None:
        """A pass or a fail, or else None."""
        checkpoint = await self._registry.site.database.read(marks.snapshot, mark)
        for _try in range(tries if checkpoint else 0):
            assert checkpoint
            try:
                sandbox = self._sandbox = self._sandbox or await self._start()
                await sandbox.restore(checkpoint)
                verdict = await check_step(sandbox, lesson, mark.step, mark.opening, mark.answers)
                if verdict.verdict in ("pass", "fail"):
                    return verdict
                cause = verdict.word(reveal=True)
            except SandboxError as error:
                cause = str(error)
            except Exception:
                # Let out, it would bring this work first again at once, and hold up all the rest.
                log.exception("Judging the work of attempt %s went wrong.", mark.attempt_id)
                cause = "see above"
            log.warning(
                "Step %d of attempt %s has no verdict: %s", mark.step, mark.attempt_id, cause
            )
            await self.aclose()
        return None

    async def aclose(self) -> None:
        self._sandbox = None
        await self._stack.aclose()

    async def _start(self) -> Sandbox:
        return await self._stack.enter_async_context(self._registry.borrow(spec_for(self.lesson)))
