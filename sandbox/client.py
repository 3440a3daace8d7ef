"""One running sandbox, as the rest of planlab sees it."""

import asyncio
import contextlib
from collections.abc import Iterator, Mapping

from sandbox.cloud import Cloud
from sandbox.connection import Connection
from sandbox.docker_cloud import DockerCloud
from sandbox.errors import SandboxError
from sandbox.guest.layout import DOCKER_ROLE
from sandbox.probe import Probe
from sandbox.records import History, Record
from sandbox.spec import SandboxSpec
from sandbox.tree import Tree
from sandbox.workspace import Workspace


class Snapshot(Record):
    """Files, state and cloud together, with the logs that checks read."""

    files: Tree
    cloud: bytes
    history: History


class Sandbox:
    def __init__(self, id: str, spec: SandboxSpec, connections: Mapping[str, Connection]) -> None:
        self.id = id
        self.spec = spec
        self.workspace = Workspace(connections["workspace"])
        cloud, daemon = connections["cloud"], connections.get(DOCKER_ROLE)
        self.cloud = DockerCloud(cloud, daemon, spec.has_aws) if daemon else Cloud(cloud)
        self.probe = Probe(connections["probe"], self.cloud)
        self._connections = connections

    async def lease(self, seconds: float) -> None:
        """Have the sandbox end itself `seconds` from now, whatever becomes of the server."""
        await self._connections["cloud"].tell("lease", seconds=seconds)

    @contextlib.contextmanager
    def leased(self, seconds: float) -> Iterator[None]:
        """Keep renewing a lease of `seconds` while the block runs."""

        async def renew() -> None:
            while True:
                await asyncio.sleep(seconds / 6)
                with contextlib.suppress(SandboxError):  # the block finds out for itself
                    await self.lease(seconds)

        renewing = asyncio.create_task(renew())
        try:
            yield
        finally:
            renewing.cancel()

    async def snapshot(self) -> Snapshot:
        files, cloud, history = await asyncio.gather(
            self.workspace.capture(), self.cloud.snapshot(), self.workspace.history()
        )
        return Snapshot(files=files, cloud=cloud, history=history)

    async def restore(self, snapshot: Snapshot) -> None:
        """Go back to `snapshot`, which may come from another sandbox of the same lesson."""
        commands = [command.model_dump() for command in snapshot.history.commands]
        await self._connections["workspace"].tell("restore_history", commands=commands)
        await asyncio.gather(
            self._connections["workspace"].tell("restore_work", **snapshot.files.model_dump()),
            self.cloud.restore(snapshot.cloud),
        )

    async def disconnect(self) -> None:
        """Let go of the sandbox, which keeps running until its lease ends."""
        for connection in self._connections.values():
            await connection.close()
