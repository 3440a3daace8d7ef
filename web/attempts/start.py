"""Taking a new sandbox through the queue to where a student can use it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from checker.steps import Opening, open_step, prepare, spec_for
from labs.model import Lesson
from sandbox.client import Sandbox
from sandbox.cloud import UNTOUCHED
from web.attempts.recorder import take_checkpoint
from web.attempts.tenancy import Site
from web.states import Phase
from web.store import snapshots
from web.store.snapshots import Checkpoint

SHORT_LEASE = 20
"""Renewed for as long as a sandbox has no student, whose time begins only when it is ready."""
SHELL = "main"


@dataclass(frozen=True)
class Furnished:
    sandbox: Sandbox
    checkpoint: Checkpoint
    opening: Opening | None
    """That of the first step, or None if earlier work was restored."""


class Start:
    """Keeps its place in the queue until `close`, since LocalStack may still be starting."""

    def __init__(
        self, site: Site, sandbox_id: str, lesson: Lesson, resuming: str | None = None
    ) -> None:
        """`resuming` names an attempt whose stored work, if it has any, is to be restored."""
        self._site = site
        self._lesson = lesson
        self.sandbox_id = sandbox_id
        self.phase: Phase = "sandbox"
        self.changed: Callable[[], None] = lambda: None
        """Called when the phase or the place in the queue changes."""
        site.starts.join(sandbox_id, moved=lambda: self.changed())
        self.task = asyncio.create_task(self._run(resuming))

    async def close(self) -> None:
        """Give up whatever is not done. The sandbox is the caller's to destroy."""
        self.task.cancel()
        self._site.starts.leave(self.sandbox_id)
        await asyncio.gather(self.task, return_exceptions=True)

    async def _run(self, resuming: str | None) -> Furnished:
        site = self._site
        await site.starts.wait(self.sandbox_id)
        latest = await site.database.read(snapshots.load, resuming, "latest") if resuming else None
        sandbox = await site.fleet.start(spec_for(self._lesson), SHORT_LEASE, self.sandbox_id)
        with sandbox.leased(SHORT_LEASE):
            return await (self._restore(sandbox, latest) if latest else self._furnish(sandbox))

    async def _furnish(self, sandbox: Sandbox) -> Furnished:
        lesson = self._lesson
        if lesson.setup or lesson.steps[0].setup or lesson.steps[0].faults:
            await self._cloud_then(sandbox, "setup")
            await prepare(sandbox, lesson)
            opening = await open_step(sandbox, lesson, 0, {})
            return Furnished(sandbox, await take_checkpoint(sandbox), opening)
        # Nothing here needs LocalStack, so the student gets a prompt while it starts.
        await prepare(sandbox, lesson)
        workspace = sandbox.workspace
        files, history = await asyncio.gather(workspace.capture(), workspace.history())
        checkpoint = Checkpoint(files=files, cloud=UNTOUCHED, history=history, calls=0)
        return Furnished(sandbox, checkpoint, Opening())

    async def _restore(self, sandbox: Sandbox, latest: Checkpoint) -> Furnished:
        await self._cloud_then(sandbox, "restore")
        cloud = sandbox.cloud.lasting(latest.cloud or await sandbox.cloud.snapshot())
        await sandbox.restore(latest.model_copy(update={"cloud": cloud}))
        return Furnished(sandbox, latest, None)

    async def _cloud_then(self, sandbox: Sandbox, phase: Phase) -> None:
        self.phase = "cloud"
        self.changed()
        await sandbox.cloud.ready()
        self.phase = phase
        self.changed()
