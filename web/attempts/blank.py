"""Going back to a checkpoint that was taken before LocalStack had started."""

import asyncio

from sandbox.client import Sandbox
from sandbox.fleet import Fleet, new_id
from sandbox.spec import SandboxSpec
from web.store.snapshots import Checkpoint

UNTOUCHED = b""
"""Stands in a checkpoint for a cloud that has had no call."""


class BlankClouds:
    """Only a new sandbox can say what an empty cloud is, so one is started when that is needed."""

    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self._known: dict[SandboxSpec, bytes] = {}
        self._turn = asyncio.Lock()
        self.sandbox_id = new_id()
        """That of the latest sandbox started for this."""

    async def restore(self, sandbox: Sandbox, checkpoint: Checkpoint) -> None:
        if checkpoint.cloud == UNTOUCHED:
            checkpoint = checkpoint.model_copy(update={"cloud": await self._blank(sandbox.spec)})
        await sandbox.restore(checkpoint)

    async def _blank(self, spec: SandboxSpec) -> bytes:
        async with self._turn:
            if spec not in self._known:
                self.sandbox_id = new_id()
                sandbox = await self._fleet.start(spec, 120, self.sandbox_id)
                try:
                    self._known[spec] = await sandbox.cloud.snapshot()
                finally:
                    await self._fleet.destroy(sandbox.id)
            return self._known[spec]
