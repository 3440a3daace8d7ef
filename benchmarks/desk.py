"""One student's place, on either side of the comparison."""

import abc
import asyncio
import re
import time
from collections.abc import Awaitable

from benchmarks import exercise

_DONE = re.compile(rb"<<done (\d+)>>")
CLOUD_ANSWERS = "until curl -sfo /dev/null localhost:4566/_localstack/health; do sleep 0.05; done"


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


class Desk(abc.ABC):
    """Commands are typed into a shell on a terminal, as a student's are."""

    @abc.abstractmethod
    async def open(self) -> None:
        """From the click to a terminal."""

    @abc.abstractmethod
    async def close(self) -> None: ...

    @abc.abstractmethod
    async def send(self, keys: bytes) -> None: ...

    @abc.abstractmethod
    async def receive(self) -> bytes: ...

    @abc.abstractmethod
    async def save(self, text: str) -> None:
        """Write main.tf."""

    @abc.abstractmethod
    async def check_planned(self) -> bool: ...

    @abc.abstractmethod
    async def check_applied(self, round: int) -> bool:
        """State, then plan, then cloud, stopping at the first that fails."""

    @abc.abstractmethod
    async def next(self) -> None: ...

    async def type(self, command: str) -> str:
        """Raises unless the command succeeds."""
        await self.send(f'{command}; echo "<<done $?>>"\r'.encode())
        shown = bytearray()
        async with asyncio.timeout(900):
            while not (done := _DONE.search(shown, max(0, len(shown) - 300_000))):
                shown += await self.receive()
        text = shown.decode(errors="replace")
        if done[1] != b"0":
            raise RuntimeError(f"`{command}` failed:\n{text[-2000:]}")
        return text

    async def arrive(self) -> None:
        """From the click until `init` is done and LocalStack answers."""
        await self.open()
        await self.save(exercise.bucket(0))
        await self.type(f"terraform init && {CLOUD_ANSWERS}")

    async def create(self) -> None:
        await self.type(exercise.APPLY)
        await self.must_pass(self.check_applied(0))

    async def turn(self, number: int) -> float:
        """One command and its check, the edit and plan first. Gives the time of the check."""
        round, applying = divmod(number + 2, 2)
        await self.next()
        if not applying:
            await self.save(exercise.bucket(round))
        await self.type(exercise.APPLY if applying else exercise.PLAN)
        return await self.must_pass(self.check_applied(round) if applying else self.check_planned())

    async def must_pass(self, check: Awaitable[bool]) -> float:
        began = time.perf_counter()
        if not await check:
            raise RuntimeError(f"A check of {type(self).__name__} did not pass.")
        return time.perf_counter() - began

    async def echo(self) -> float:
        """The time until a key shows."""
        began = time.perf_counter()
        await self.send(b"~")
        while b"~" not in await self.receive():
            pass
        took = time.perf_counter() - began
        await self.send(b"\x7f")
        return took

    async def network(self) -> str:
        """The namespace that all of this sandbox's processes, and no others, are in."""
        return re.findall(r"net:\[\d+\]", await self.type("readlink /proc/self/ns/net"))[0]
