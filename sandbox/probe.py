"""The container where checks run the student's code, on a copy of their files."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Mapping, Sequence

from sandbox.cloud import Cloud
from sandbox.connection import Connection
from sandbox.container import Container
from sandbox.errors import SandboxGone
from sandbox.guest.layout import engine_path
from sandbox.records import Completed
from sandbox.tree import Tree


class Copy(Container):
    """The student's home folder at its own path. Every AWS call made here carries the mark."""

    async def engine(
        self,
        engine: str,
        args: Sequence[str],
        *,
        directory: str = ".",
        env: Mapping[str, str] | None = None,
        timeout: float = 300,
    ) -> Completed:
        """Run the toolchain's own `engine`, a name such as `terraform 1.9`."""
        argv = [engine_path(engine), *args]
        return await self.run(argv, directory=directory, env=env, timeout=timeout)

    async def sweep(self) -> None:
        """Kill every process that a program left behind."""
        await self._connection.tell("sweep")


class Probe:
    def __init__(self, connection: Connection, cloud: Cloud) -> None:
        self._connection = connection
        self._cloud = cloud
        self._turn = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def copy(self, tree: Tree) -> AsyncIterator[Copy]:
        """Lay out `tree`, for one user at a time. No process or file outlives the block."""
        async with self._turn:
            copy = Copy(self._connection)
            await self._connection.tell("reset", mark=await self._cloud.mark())
            try:
                await copy.restore(tree)
                yield copy
            finally:
                with contextlib.suppress(SandboxGone):
                    await self._connection.tell("reset", mark="")
