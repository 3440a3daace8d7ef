"""Driving a sandbox's containers from a test."""

import asyncio
import inspect
import re

from sandbox.spec import MIB, SandboxSpec

SMALL = SandboxSpec(memory=256 * MIB)
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r")


async def until(condition, patience=60):
    async with asyncio.timeout(patience):
        while True:
            found = condition()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.02)


async def say(container, command, **options):
    """The output of a command that must succeed."""
    done = await container.run(command, **options)
    assert done.exit_code == 0, done
    return done.stdout.decode().strip()


async def python(container, code):
    return await say(container, ["python3", "-ISc", inspect.cleandoc(code)])


class Shell:
    """A terminal, as a student types into it and reads it."""

    def __init__(self, program):
        self.program = program
        self.raw = b""
        self._offset = self._seen = 0

    @classmethod
    async def open(cls, workspace, name="main"):
        shell = cls((await workspace.terminal(name))[0])
        await shell.prompt()
        return shell

    async def type(self, keys):
        await self.program.write(keys.encode())

    async def expect(self, pattern):
        """The text, without colour, since the last match and up to this one."""
        try:
            async with asyncio.timeout(60):
                while not (found := re.search(pattern, self._unseen)):
                    piece = await self.program.read(self._offset)
                    assert piece.data, f"the shell ended before {pattern!r}: {self._unseen}"
                    self.raw, self._offset = self.raw + piece.data, piece.end
        except TimeoutError:
            raise AssertionError(f"no {pattern!r} in: {self._unseen[-2000:]}") from None
        self._seen += found.end()
        return found.string[: found.end()]

    async def prompt(self):
        return (await self.expect(r"student@lab:\S*\$ ")).rpartition("student@lab:")[0]

    async def run(self, line):
        """What the line printed."""
        await self.type(f"{line}\n")
        return (await self.prompt()).partition("\n")[2].strip()

    @property
    def _unseen(self):
        return _ESCAPES.sub("", self.raw.decode(errors="ignore"))[self._seen :]
