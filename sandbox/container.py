"""What every container of a sandbox can do: hold files and run programs."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Literal

from pydantic import ValidationError

from sandbox.connection import Connection
from sandbox.errors import SandboxError
from sandbox.guest.layout import LAUNCHERS, MAX_TREE
from sandbox.records import Completed, Output, Record
from sandbox.tree import Entry, Tree

MAX_OUTPUT = 64 * 1024 * 1024
_INPUT_PIECE = 1024 * 1024

Expected = list[str] | None
"""What may be at a path: a file's SHA-256, `*` for anything, "" for nothing. None sets no terms."""


class Exit(Record):
    exit_code: int
    timed_out: bool


class Program:
    """A program in a container. It keeps running, and keeps its output, when the server leaves."""

    def __init__(self, connection: Connection, name: str) -> None:
        self._connection = connection
        self._name = name

    async def read(self, offset: int, stream: Literal["stdout", "stderr"] = "stdout") -> Output:
        """Wait for output at or after `offset`. A program that outruns its reader is held back."""
        return await self._connection.ask(
            Output, "read", None, name=self._name, stream=stream, offset=offset
        )

    async def output(self, stream: Literal["stdout", "stderr"] = "stdout") -> AsyncIterator[bytes]:
        offset = 0
        while (piece := await self.read(offset, stream)).data:
            offset = piece.end
            yield piece.data

    async def write(self, data: bytes) -> None:
        """Send input, waiting while the program is behind. No bytes at all close a pipe."""
        for at in range(0, len(data) or 1, _INPUT_PIECE):
            piece = data[at : at + _INPUT_PIECE]
            await self._connection.tell("write", None, name=self._name, data=piece)

    async def resize(self, columns: int, rows: int) -> None:
        await self._connection.tell("resize", name=self._name, columns=columns, rows=rows)

    async def wait(self) -> Exit:
        return await self._connection.ask(Exit, "wait", None, name=self._name)

    async def forget(self) -> None:
        """Kill the program if it still runs, and drop its output."""
        await self._connection.tell("forget", name=self._name)


class Capture(Record):
    entries: dict[str, dict[str, object]]
    skipped: tuple[str, ...]

    def tree(self, held: Mapping[str, Entry]) -> Tree:
        """With every digest worked out: too slow for the event loop when files are large."""
        try:
            entries, room = {}, 2 * MAX_TREE
            for path, fields in self.entries.items():
                known = held.get(str(fields.get("held")))
                entry = Entry.model_validate({"data": known.data if known else b""} | fields)
                if (room := room - len(entry.data)) < 0:
                    raise SandboxError("The sandbox sent more files than a copy may hold.")
                entries[path] = known if known and known == entry else entry
                _ = entries[path].digest
            return Tree(entries=entries, skipped=self.skipped)
        except ValidationError as error:
            raise SandboxError("The sandbox sent a malformed list of files.") from error


class Container:
    """Paths are absolute, or relative to the workdir."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._latest = Tree()

    async def read_file(self, path: str) -> bytes:
        """Raises FileMissing, NoRoom past 16 MiB, or Refused outside the home folder."""
        return await self._connection.ask(bytes, "read_file", path=path)

    async def write_file(
        self, path: str, data: bytes, executable: bool = False, expected: Expected = None
    ) -> None:
        """Write all of `data` or nothing, making folders. Raises NoRoom, Changed or Refused."""
        await self._connection.tell(
            "write_file", path=path, data=data, executable=executable, expected=expected
        )

    async def capture(self) -> Tree:
        """Copy the home folder. Only what changed since the last copy crosses the stream."""
        held = {entry.digest: entry for entry in self._latest.entries.values()}
        capture = await self._connection.ask(Capture, "capture", held=list(held))
        self._latest = tree = await asyncio.to_thread(capture.tree, held)
        return tree

    async def restore(self, tree: Tree) -> None:
        """Make the home folder equal to `tree`, but for the paths that it skipped."""
        await self._connection.tell("restore", **tree.model_dump())

    async def warm(self, seconds: float = 0) -> None:
        """Have the newest AWS provider waiting for a command, for `seconds` or the usual time."""
        script = f'for launcher in {LAUNCHERS}/aws-*/*; do :; done; exec "$launcher"'
        await self.run(script, env={"PLANLAB_WARM": str(seconds)}, timeout=120)

    @contextlib.asynccontextmanager
    async def start(
        self,
        argv: Sequence[str],
        *,
        directory: str = ".",
        env: Mapping[str, str] | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[Program]:
        """Start a program on pipes. `env` is laid over the sandbox's own environment."""
        name = secrets.token_hex(8)
        program = Program(self._connection, name)
        try:
            await self._connection.tell(
                "start", name=name, argv=argv, directory=directory, env=env or {}, timeout=timeout
            )
            yield program
        finally:
            with contextlib.suppress(SandboxError):
                await program.forget()

    async def run(
        self,
        command: str | Sequence[str],
        *,
        directory: str = ".",
        env: Mapping[str, str] | None = None,
        stdin: bytes = b"",
        timeout: float = 600,
    ) -> Completed:
        """Run a bash script or an argument list to its end. Raises FileMissing for `directory`."""
        argv = ["bash", "-c", command] if isinstance(command, str) else command
        output = {"stdout": bytearray(), "stderr": bytearray()}
        async with self.start(argv, directory=directory, env=env, timeout=timeout) as program:

            async def feed() -> None:
                if stdin:
                    await program.write(stdin)
                await program.write(b"")

            async def collect(stream: Literal["stdout", "stderr"]) -> None:
                async for data in program.output(stream):
                    output[stream] += data[: MAX_OUTPUT - len(output[stream])]

            try:
                async with asyncio.timeout(timeout + 30):
                    ended, *_ = await asyncio.gather(
                        program.wait(), feed(), collect("stdout"), collect("stderr")
                    )
            except TimeoutError:
                raise SandboxError("The sandbox stopped answering during a command.") from None
        return Completed(
            exit_code=ended.exit_code,
            timed_out=ended.timed_out,
            stdout=bytes(output["stdout"]),
            stderr=bytes(output["stderr"]),
            truncated=any(len(data) == MAX_OUTPUT for data in output.values()),
        )
