"""One sandbox that waits for a visitor."""

import asyncio
from dataclasses import replace
from typing import NoReturn

from labs.model import Lesson
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.fleet import new_id
from web.attempts.recorder import take_checkpoint
from web.attempts.start import SHELL, SHORT_LEASE, Furnished, Start
from web.attempts.tenancy import Site
from web.attempts.warmth import uses_aws
from web.store import spares

HOLD = 30 * 24 * 3600
"""Seconds for which the provider is kept: as good as for ever."""
PULSE = 5
"""Seconds between looks at a spare, and those that it has to answer a visitor in."""


class Spare:
    def __init__(self, site: Site, lesson: Lesson) -> None:
        self._site = site
        self.id = new_id()
        self.lesson = lesson
        self.start = Start(site, self.id, lesson)
        self.ready: Furnished | None = None
        self.task = asyncio.create_task(self._keep())
        """Ends only with the error that spoilt the spare."""

    async def release(self, lease: float) -> bool:
        """Stop keeping the spare for a visitor's sake, and say whether it is fit to be theirs."""
        await self._stop()
        if not self.task.cancelled():
            return False
        if self.ready:
            try:
                async with asyncio.timeout(PULSE):
                    await _sound(self.ready.sandbox, lease)
            except (SandboxError, TimeoutError):
                return False
        return True

    async def destroy(self) -> None:
        await self._stop()
        await self.start.close()
        await self._site.fleet.destroy(self.id)
        await self._site.database.write(spares.remove, self.id)

    async def _stop(self) -> None:
        self.task.cancel()
        await asyncio.gather(self.task, return_exceptions=True)

    async def _keep(self) -> NoReturn:
        await self._site.database.write(spares.add, self.id, self.lesson.digest)
        # A visitor who comes early takes over the start, so it must outlive this task.
        await asyncio.wait([self.start.task])
        furnished = self.start.task.result()
        with furnished.sandbox.leased(SHORT_LEASE):
            ready = await self._finish(furnished)
        await self.start.close()
        self.ready = ready
        while True:
            await _sound(furnished.sandbox, SHORT_LEASE)
            await asyncio.sleep(PULSE)

    async def _finish(self, furnished: Furnished) -> Furnished:
        sandbox = furnished.sandbox
        if not furnished.checkpoint.cloud:
            furnished = replace(furnished, checkpoint=await take_checkpoint(sandbox))
        await sandbox.workspace.terminal(SHELL)
        if uses_aws(self.lesson):
            # In two steps, or a visitor who came during the first would be left with the hold.
            await sandbox.workspace.warm()
            await sandbox.workspace.warm(HOLD)
        return furnished


async def _sound(sandbox: Sandbox, lease: float) -> None:
    """Set the lease. Raises SandboxError unless every container and LocalStack answer."""
    await asyncio.gather(
        sandbox.lease(lease),
        sandbox.cloud.position(),
        sandbox.workspace.working(),
        sandbox.probe.ping(),
    )
