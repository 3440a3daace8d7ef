"""Copying a sandbox's work into the store, and back.

The stored state always agrees with the stored cloud. While an engine command is under way, or when
the cloud is not asked, files are stored but state files stay as they were in the last whole copy.
"""

import asyncio
import contextlib
import operator
import re
from collections.abc import AsyncIterator, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sandbox.client import Sandbox
from sandbox.container import Expected
from sandbox.errors import NoRoom
from sandbox.guest.layout import HOME
from sandbox.records import EngineCommand, History
from sandbox.tree import Tree
from web.attempts.tenancy import Tenancy
from web.store import snapshots
from web.store.snapshots import Checkpoint

_STATE = (".tfstate", ".tfstate.backup")
_LOCK_NOTE = ".tfstate.lock.info"
_SCRATCH = re.compile(r"(^|/)\.(bash_history|viminfo|lesshst|[^/]+\.sw[a-p])$")
"""Files that change as a student looks around or types, and are not their work."""


@dataclass(frozen=True)
class Sight:
    """A sandbox's files, finished commands and latest call: far cheaper than a checkpoint."""

    files: Tree
    history: History
    calls: int

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        return cls(checkpoint.files, checkpoint.history, checkpoint.calls)

    @property
    def commands(self) -> int:
        return max((command.number for command in self.history.commands), default=0)

    @cached_property
    def work(self) -> Hashable:
        """Equal for two sights between which the student did nothing that a check could see."""
        return work_in(self.files), self.commands, len(self.history.commands), self.calls


def work_in(files: Tree) -> Hashable:
    return frozenset(
        (path, entry.kind, entry.mode, entry.digest)
        for path, entry in files.entries.items()
        if not _SCRATCH.search(path)
    )


def running(history: History) -> list[EngineCommand]:
    """The commands under way, but for consoles, which stay open for long and change nothing."""
    return [
        command
        for command in history.commands
        if command.exit_code is None and command.subcommand != "console"
    ]


async def take_checkpoint(sandbox: Sandbox) -> Checkpoint:
    """Copy everything, from a sandbox in which nothing is under way."""
    calls = await sandbox.cloud.position()
    snapshot = await sandbox.snapshot()
    history = _finished(snapshot.history)
    return Checkpoint(files=snapshot.files, cloud=snapshot.cloud, history=history, calls=calls)


class Recorder:
    def __init__(self, tenancy: Tenancy, sandbox: Sandbox, latest: Checkpoint) -> None:
        self._tenancy = tenancy
        self._sandbox = sandbox
        self._turn = asyncio.Lock()
        self._cloud_stale = False
        self.latest = latest
        """What the store holds."""
        self.whole = False
        """Whether the last `save` found the engine at rest, and so stored state and cloud too."""

    async def look(self) -> Sight:
        """Store nothing, and wait for no `save`."""
        workspace = self._sandbox.workspace
        history, files, calls = await asyncio.gather(
            workspace.history(), workspace.capture(), self._sandbox.cloud.position()
        )
        sight = Sight(files, _finished(history), calls)
        await asyncio.to_thread(lambda: sight.work)  # it hashes every file
        return sight

    async def save(self) -> Checkpoint:
        """Store all that can be stored now."""
        async with self._turn:
            workspace, cloud = self._sandbox.workspace, self._sandbox.cloud
            self.whole = False
            before = await workspace.history()
            history = _finished(before)
            # A command that waits for "yes" holds a lock, which may be in the cloud. It is copied
            # only if work done beside it would otherwise be lost.
            at_rest = not running(before) or (
                history.commands != self.latest.history.commands and not await workspace.working()
            )
            calls, resources = self.latest.calls, self.latest.cloud
            if at_rest and (
                (calls := await cloud.position()) != self.latest.calls
                or self._cloud_stale
                or self._sandbox.spec.docker  # a container's files change with no call
            ):
                try:
                    resources = await cloud.snapshot()
                except NoRoom:  # a cloud that is too large to store must not cost the files too
                    await self._store_files(await workspace.capture())
                    raise
            files = await workspace.capture()
            if at_rest and (await workspace.history()).commands == before.commands:
                await self._store(
                    Checkpoint(files=files, cloud=resources, history=history, calls=calls)
                )
                self.whole, self._cloud_stale = True, False
            else:
                await self._store_files(files)
            return self.latest

    async def cloud_changed(self) -> None:
        """Note a change that the call log does not show, such as cleared faults."""
        async with self._turn:
            self._cloud_stale = True

    async def save_files(self) -> None:
        """Store the files alone, which needs no answer from the cloud."""
        async with self._turn:
            await self._store_files(await self._sandbox.workspace.capture())

    async def write_file(self, path: str, data: bytes, expected: Expected) -> bool:
        """Write `path`, in the home folder, and say whether the store had room for it too."""
        async with self._turn:
            workspace = self._sandbox.workspace
            await workspace.write_file(f"{HOME}/{path}", data, expected=expected)
            files = await workspace.capture()
            written = files.resolve(path)
            await self._store_files(files, written)
            return written not in files.skipped

    @contextlib.asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """Store nothing during the block, and then all that it changed, faults included."""
        async with self._turn:
            yield
            await self._store(await take_checkpoint(self._sandbox))

    async def _store_files(self, files: Tree, written: str | None = None) -> None:
        def held_back(path: str) -> bool:
            return path.endswith((*_STATE, _LOCK_NOTE)) and path != written

        entries = {path: entry for path, entry in files.entries.items() if not held_back(path)}
        for path, entry in self.latest.files.entries.items():
            folder = files.entries.get(path.rpartition("/")[0])
            if held_back(path) and ("/" not in path or (folder and folder.kind == "folder")):
                entries[path] = entry
        tree = files.model_copy(update={"entries": entries})
        await self._store(self.latest.model_copy(update={"files": tree}))

    async def _store(self, checkpoint: Checkpoint) -> None:
        if await asyncio.to_thread(operator.ne, checkpoint, self.latest):
            database, sandbox_id = self._tenancy.site.database, self._tenancy.sandbox_id
            await database.write(snapshots.save, sandbox_id, "latest", checkpoint)
            self.latest = checkpoint


def _finished(history: History) -> History:
    """A command that was running would never end in a restored sandbox."""
    commands = tuple(command for command in history.commands if command.exit_code is not None)
    return History(commands=commands, configuration=history.configuration, locked=())
