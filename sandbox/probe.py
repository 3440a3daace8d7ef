"""The container where checks run the student's code, on a copy of their files."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar

from sandbox.cloud import Cloud
from sandbox.connection import Connection
from sandbox.container import Container
from sandbox.errors import SandboxGone
from sandbox.guest.layout import engine_path
from sandbox.records import Completed
from sandbox.tree import Entry, Tree

_admit = ContextVar[Callable[[], bool] | None]("admit", default=None)
"""It belongs to a task, since a check and the plan view can want one probe at once."""


class Crowded(BaseException):
    """The probe may not be used just now. Not an Exception, so that a check lets it through."""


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

    @contextlib.contextmanager
    def admitting(self, admit: Callable[[], bool]) -> Iterator[None]:
        """Within the block, `copy` first asks `admit`, and raises Crowded if it says no."""
        token = _admit.set(admit)
        try:
            yield
        finally:
            _admit.reset(token)

    def copy(self, tree: Tree) -> contextlib.AbstractAsyncContextManager[Copy]:
        """Lay out `tree`, for one user at a time. No process or file outlives the block."""
        if (admit := _admit.get()) and not admit():
            raise Crowded
        return self._copy(tree)

    async def warm(self, workdir: str) -> None:
        """Have the AWS provider waiting for a check in `workdir`, with the mark in its setting."""
        async with self._copy(Tree(entries={workdir: Entry(kind="folder", mode=0o755)})) as copy:
            await copy.warm()

    async def ping(self) -> None:
        """Raises SandboxGone if the probe has ended."""
        async with self._turn:
            await Copy(self._connection).sweep()

    @contextlib.asynccontextmanager
    async def _copy(self, tree: Tree) -> AsyncIterator[Copy]:
        async with self._turn:
            copy = Copy(self._connection)
            await self._connection.tell("reset", mark=await self._cloud.mark())
            try:
                await copy.restore(tree)
                yield copy
            finally:
                with contextlib.suppress(SandboxGone):
                    await self._connection.tell("reset", mark="")
