"""Time limits that a busy machine does not use up.

Work is charged for the CPU time that its containers use, and for the time in which none of their
threads is ready to run. Neither grows while it waits its turn for a core or a disk.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sandbox.container import Container
from sandbox.errors import SandboxError

T = TypeVar("T")

_TICKS = 100
"""In a second, as /proc counts them."""
_LOOK = "echo $$; exec cat /proc/[0-9]*/stat - /proc/[0-9]*/task/*/stat <<< ''"


class Overtime(Exception):
    """The work itself has used up its time."""


class Overloaded(SandboxError):
    """The machine gave the work too little of its time to tell."""


@dataclass(frozen=True)
class _Sample:
    cpu: float
    ready: bool


def longest(seconds: float) -> float:
    """How long by the clock `within` may wait."""
    return 4 * seconds + 120


async def within(seconds: float, containers: Sequence[Container], work: Awaitable[T]) -> T:
    """Cancels `work` and raises Overtime or Overloaded, if it does not end."""
    task = asyncio.ensure_future(work)
    # Most work ends before the first look, and so costs nothing to watch.
    pause, interval = min(seconds / 4, 5), min(seconds / 8, 1)
    began, used = time.monotonic(), 0.0
    before: list[_Sample | None] = []
    try:
        while not (await asyncio.wait([task], timeout=pause))[0]:
            pause = interval
            now = await asyncio.gather(*map(_sample, containers))
            used += sum(max(0, b.cpu - a.cpu) for a, b in zip(before, now, strict=False) if a and b)
            if before and all(sample and not sample.ready for sample in now):
                used += interval
            before, waited = now, time.monotonic() - began
            if task.done():
                break
            if min(used, waited) >= seconds:
                raise Overtime
            if waited > longest(seconds):
                raise Overloaded("The machine is too busy. Try again when it has less to do.")
        return task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def _sample(container: Container) -> _Sample | None:
    """None if it can't be had, which charges nothing."""
    with contextlib.suppress(SandboxError, ValueError, IndexError):
        listed = (await container.run(_LOOK, directory="/", timeout=20)).stdout[: 1 << 20]
        looker, _, rest = listed.partition(b"\n")
        processes, threads = (
            [
                line.rpartition(b") ")[2].split()
                for line in part.splitlines()
                if not line.startswith(looker + b" ") and b") " in line
            ]
            for part in rest.split(b"\n\n", 1)
        )
        # The agent and the backend's relay have no parent here, and are busy with this very look.
        ready = any(fields[0] in (b"R", b"D") and fields[1] != b"0" for fields in threads)
        ticks = sum(int(spent) for fields in processes for spent in fields[11:15])
        return _Sample(ticks / _TICKS, ready)
    return None
