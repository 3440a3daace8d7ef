"""A ready attempt: following its sandbox, storing its work and checking it as it changes."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from typing import NoReturn

from sandbox.client import Sandbox
from sandbox.container import Expected
from sandbox.errors import CloudDown, SandboxError, SandboxGone
from web.attempts.changes import workbench_topic
from web.attempts.clock import GRACE, Clock
from web.attempts.progress import Progress
from web.attempts.recorder import Recorder
from web.attempts.tenancy import Tenancy
from web.attempts.terminals import Terminals
from web.attempts.validation import Validation
from web.attempts.warmth import Warmth
from web.racing import first
from web.states import EndReason
from web.store.attempts import Term
from web.store.snapshots import Checkpoint

log = logging.getLogger(__name__)

DEBOUNCE = 0.15
STIR = 0.2
"""Seconds from output in a terminal to a look at the cloud."""
FIRST_MOMENTS = 0.5
"""Seconds that a new sandbox leaves to the shell and its first command."""
LAST_COPY = 10
"""Seconds allowed for storing the work of a sandbox that is about to end."""


class Live:
    def __init__(self, tenancy: Tenancy, sandbox: Sandbox, term: Term, latest: Checkpoint) -> None:
        self._tenancy = tenancy
        self._unsaved = asyncio.Event()
        self._unchecked = asyncio.Event()
        self._commanded = asyncio.Event()
        self._stirred = asyncio.Event()
        self._heard = 0
        self._warmth = Warmth(tenancy, sandbox)
        self._pulse = min(5, tenancy.site.idle_ttl(tenancy.lesson).total_seconds() / 5)
        self.memory_kills = 0
        self.sandbox = sandbox
        self.clock = Clock(tenancy, sandbox, term)
        self.terminals = Terminals(tenancy, sandbox)
        self.validation = Validation(tenancy, sandbox)
        self.recorder = Recorder(tenancy, sandbox, latest)
        self.progress = Progress(tenancy, sandbox, self.recorder, self._unsaved.set)

    async def run(self, *, new: bool) -> EndReason:
        """Return when time is up. Raises SandboxGone or CloudDown if the sandbox dies first."""
        return await first(
            self.clock.run(),
            self._settle_in(new),
            self._watch(self._follow_events, 0.2),
            self._watch(self._feel_engine, self._pulse),
            self._watch(self._feel_cloud, self._pulse),
            self._watch(self._feel_memory, self._pulse),
            self._whenever(self._unsaved, self._save),
            self._whenever(self._unchecked, self.progress.checking.on_change),
            self._whenever(self._commanded, self._warmth.warm_probe),
            self._whenever(self._stirred, self._feel_cloud_soon),
        )

    def check_again(self) -> None:
        self._unchecked.set()

    def stir(self) -> None:
        """Note that a program has printed something, and so may have called AWS."""
        self._stirred.set()

    async def write_file(self, path: str, data: bytes, expected: Expected) -> bool:
        stored = await self.recorder.write_file(path, data, expected)
        self._unsaved.set()
        return stored

    async def wind_up(self) -> None:
        """Store the work of a sandbox that is about to end, keeping it alive for that long."""
        with contextlib.suppress(SandboxError, TimeoutError):
            async with asyncio.timeout(1):
                await self.sandbox.lease(LAST_COPY + GRACE)
        await self.save_last()

    async def save_last(self) -> None:
        """Store what can be had in a short time, even from a sandbox that is half dead."""
        try:
            async with asyncio.timeout(LAST_COPY):
                await self.recorder.save_files()
                await self.recorder.save()
                await self.progress.checking.on_saved()
        except Exception as error:
            log.info("No last snapshot of attempt %s: %r", self._tenancy.attempt_id, error)

    async def _settle_in(self, new: bool) -> NoReturn:
        with contextlib.suppress(SandboxError):  # a sandbox's death is for `_watch` to find
            try:
                await self.sandbox.cloud.ready()
            finally:
                self._tenancy.site.starts.leave(self.sandbox.id)
            if new:
                await asyncio.sleep(FIRST_MOMENTS)
            self._unsaved.set()
            if new:
                await self._warmth.warm_workspace()
        while True:
            await asyncio.Future()

    async def _follow_events(self) -> None:
        async for event in self.sandbox.workspace.events(self._heard):
            self._heard = event.number
            if event.kind == "files-changed":
                self._tenancy.site.changes.announce(workbench_topic(self._tenancy.attempt_id))
            if event.kind == "command-started":
                self._commanded.set()
            self._unsaved.set()

    async def _feel_engine(self) -> None:
        if await self.sandbox.workspace.working():
            self.clock.touch()
        elif not self.recorder.whole:
            self._unsaved.set()

    async def _feel_memory(self) -> None:
        if (kills := await self.sandbox.workspace.memory_kills()) != self.memory_kills:
            self.memory_kills = kills
            self._tenancy.announce()

    async def _feel_cloud(self) -> None:
        """Calls made with the AWS CLI raise no event."""
        if await self.sandbox.cloud.position() != self.recorder.latest.calls:
            self._unsaved.set()

    async def _feel_cloud_soon(self) -> None:
        await asyncio.sleep(STIR)
        self._stirred.clear()
        await self._feel_memory()
        if not await self.sandbox.workspace.working():  # an engine command's end is an event
            await self._feel_cloud()

    async def _save(self) -> None:
        await asyncio.sleep(DEBOUNCE)
        self._unsaved.clear()
        await self.recorder.save()
        await self.progress.checking.on_saved()
        self._unchecked.set()

    async def _watch(self, look: Callable[[], Awaitable[None]], pause: float) -> NoReturn:
        while True:
            try:
                await look()
            except SandboxGone:
                # Only the stream may have broken. This connects anew, and raises if it can't.
                await asyncio.sleep(0.2)
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(30):
                        await self._reconnect()
            except CloudDown:
                raise
            except SandboxError as error:
                log.warning("Attempt %s: %s", self._tenancy.attempt_id, error)
                await asyncio.sleep(1)
            await asyncio.sleep(pause)

    async def _reconnect(self) -> None:
        await self.sandbox.workspace.working()
        await self.sandbox.cloud.position()

    async def _whenever(self, due: asyncio.Event, job: Callable[[], Awaitable[None]]) -> NoReturn:
        """Do `job` once for any number of calls for it. Its failure never ends the sandbox."""
        while True:
            await due.wait()
            due.clear()
            try:
                await job()
            except SandboxError as error:
                log.info("Attempt %s: %s", self._tenancy.attempt_id, error)
            except Exception:
                log.exception("Attempt %s was not stored or checked.", self._tenancy.attempt_id)
