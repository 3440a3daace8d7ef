"""The life of one attempt's sandbox, from the queue to its end."""

import asyncio
import logging
import time
from typing import NoReturn

from checker.steps import SetupFailed, open_step, prepare, spec_for
from sandbox.client import Sandbox
from sandbox.errors import CloudDown, SandboxError, SandboxGone
from web.attempts import transitions
from web.attempts.clock import why_over
from web.attempts.live import LAST_COPY, Live
from web.attempts.recorder import take_checkpoint
from web.attempts.tenancy import Tenancy
from web.errors import Ended
from web.racing import first
from web.states import Activity, EndReason, Phase
from web.store import attempts, snapshots
from web.store.snapshots import Checkpoint

log = logging.getLogger(__name__)

START_LEASE = 30
"""Renewed while a sandbox starts: the student's time begins only when it is ready."""


class Supervisor:
    def __init__(self, tenancy: Tenancy, *, adopt: bool) -> None:
        self.tenancy = tenancy
        self.phase: Phase | None = None
        self._live: Live | None = None
        self._settled = asyncio.Event()
        """Clear while the sandbox is starting or ending."""
        self._deleted = asyncio.Event()
        self._adopted = adopt
        self.task = asyncio.create_task(self._run())

    @property
    def activity(self) -> Activity | None:
        return self._live.progress.turn.activity if self._live else None

    async def live(self) -> Live:
        """Wait out a start or an end. Raises Ended, by when the last snapshot is stored."""
        await self._settled.wait()
        if self._live is None:
            raise Ended
        return self._live

    async def end(self) -> None:
        self._deleted.set()
        await asyncio.wait([self.task])

    async def let_go(self) -> None:
        """Store the work, and leave the sandbox to its lease, for the next server to adopt."""
        if not self._settled.is_set() and self._live:
            await asyncio.wait([self.task], timeout=2 * LAST_COPY)  # it is ending
        live = self._live
        self.task.cancel()
        await asyncio.wait([self.task])
        if live:
            await live.save_last()

    async def _run(self) -> None:
        tenancy, cause = self.tenancy, None
        try:
            try:
                reason = await first(self._stay(), self._until_deleted())
            except Exception as error:
                known = isinstance(error, SandboxError)
                log.warning("Attempt %s failed: %s", tenancy.attempt_id, error, exc_info=not known)
                cause = _cause(error)
                began = self._live or self._adopted
                reason = (why_over(await tenancy.attempt()) or "died") if began else "start-failed"
            self._settled.clear()
            if self._live:
                await self._live.wind_up()
            try:
                await tenancy.site.fleet.destroy(tenancy.sandbox_id)
            finally:
                await tenancy.change(attempts.end, reason, cause)
        except Exception:
            log.exception(
                "Attempt %s did not end cleanly, and is left to the reaper.", tenancy.attempt_id
            )
        finally:
            self._live = self.phase = None
            self._settled.set()

    async def _until_deleted(self) -> EndReason:
        await self._deleted.wait()
        return "deleted"

    async def _stay(self) -> EndReason:
        tenancy, site = self.tenancy, self.tenancy.site
        latest = await site.database.read(snapshots.load, tenancy.attempt_id, "latest")
        if self._adopted and latest:
            sandbox = site.fleet.adopt(tenancy.sandbox_id, spec_for(tenancy.lesson))
            self._live = Live(tenancy, sandbox, (await tenancy.attempt()).term, latest)
        else:
            self._live = await self._start(latest)
        self._settled.set()
        return await self._live.run()

    async def _start(self, latest: Checkpoint | None) -> Live:
        tenancy, site, asked = self.tenancy, self.tenancy.site, time.monotonic()
        async with site.starts:
            self.phase = "sandbox"
            await tenancy.change(attempts.set_state, "starting")
            spec = spec_for(tenancy.lesson)
            sandbox = await site.fleet.start(spec, START_LEASE, tenancy.sandbox_id)
            latest = await first(self._furnish(sandbox, latest), _keep_leased(sandbox))
        live = Live(tenancy, sandbox, site.new_term(tenancy.lesson), latest)
        await live.clock.renew()
        await tenancy.change(attempts.set_state, "ready")
        self._enter(None)
        site.metrics.starts.observe(time.monotonic() - asked)
        return live

    async def _furnish(self, sandbox: Sandbox, latest: Checkpoint | None) -> Checkpoint:
        lesson = self.tenancy.lesson
        self._enter("cloud")
        await sandbox.cloud.ready()
        if latest:
            self._enter("restore")
            await sandbox.restore(latest)
            return latest
        self._enter("setup")
        await prepare(sandbox, lesson)
        opening = await open_step(sandbox, lesson, 0, {})
        checkpoint = await take_checkpoint(sandbox)
        await self.tenancy.change(transitions.begin_lesson, lesson, opening, checkpoint)
        return checkpoint

    def _enter(self, phase: Phase | None) -> None:
        self.phase = phase
        self.tenancy.announce()


async def _keep_leased(sandbox: Sandbox) -> NoReturn:
    while True:
        await sandbox.lease(START_LEASE)
        await asyncio.sleep(START_LEASE / 6)


def _cause(error: Exception) -> str | None:
    """What a visitor may read. The rest can hold a lesson's secrets or the host's paths."""
    match error:
        case SetupFailed():
            return "The lesson's setup failed."
        case CloudDown():
            return "LocalStack stopped, perhaps for lack of memory."
        case SandboxGone():
            return "It was stopped, or ran out of memory."
    return None
