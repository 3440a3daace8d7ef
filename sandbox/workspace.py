"""The container where the student works. Everything that it says is untrusted."""

import asyncio
from collections.abc import AsyncIterator

from sandbox.container import Capture, Container, Expected, Program
from sandbox.records import EngineCommand, Event, History, Output, Shell
from sandbox.tree import Tree


class Workspace(Container):
    async def terminal(self, name: str, columns: int = 80, rows: int = 24) -> tuple[Program, int]:
        """The shell called `name`, started anew if it is not running, and its output's length.

        Output up to that length is scrollback, of which the last 512 KiB is kept.
        """
        length = await self._connection.ask(int, "terminal", name=name, columns=columns, rows=rows)
        return Program(self._connection, f"terminal:{name}"), length

    async def terminals(self) -> list[Shell]:
        """The running shells, oldest first."""
        return await self._connection.ask(list[Shell], "terminals")

    async def peek(self, name: str, offset: int) -> Output:
        """Wait for a shell's output at or after `offset`, with no effect on the shell's pace."""
        return await self._connection.ask(Output, "peek", None, name=name, offset=offset)

    async def make_folder(self, path: str) -> None:
        """Raises Changed if something is there."""
        await self._connection.tell("make_folder", path=path)

    async def move(self, path: str, to: str) -> None:
        """Raises FileMissing, or Changed if something is at `to`."""
        await self._connection.tell("move", path=path, to=to)

    async def remove(self, path: str, expected: Expected = None) -> None:
        """Remove a file, or a folder with all that it holds. Raises FileMissing or Changed."""
        await self._connection.tell("remove", path=path, expected=expected)

    async def history(self) -> History:
        return await self._connection.ask(History, "history")

    async def found_by(self, command: EngineCommand) -> Tree | None:
        """The home folder as a recent plan or apply found it. None in any later sandbox."""
        capture = await self._connection.ask(Capture, "found_by", at=command.started_at)
        return await asyncio.to_thread(capture.tree, {}) if capture.entries else None

    async def printed_by(self, command: EngineCommand) -> bytes:
        """What the terminal showed during a recent plan or apply, if it ran in one."""
        return await self._connection.ask(bytes, "printed_by", at=command.started_at)

    async def working(self) -> bool:
        """Whether an engine command is running, and neither suspended nor waiting for input."""
        return await self._connection.ask(bool, "working")

    async def memory_kills(self) -> int:
        """How many of its processes have been killed for lack of memory."""
        return await self._connection.ask(int, "memory_kills")

    async def events(self, after: int = 0) -> AsyncIterator[Event]:
        """Replay the kept events numbered above `after`, then follow. Ends with SandboxGone."""
        while True:
            for event in await self._connection.ask(list[Event], "events", None, after=after):
                after = event.number
                yield event
            await asyncio.sleep(0.02)  # bounds what a forged flood of events can cost the server
