"""How many students one machine holds, and what happens when they all act at once."""

import asyncio
import itertools
import random
import time
from collections.abc import Callable, Iterator, Sequence

import psutil

from benchmarks import report
from benchmarks.desk import Desk, timed
from benchmarks.machine import busy_seconds, quiet
from benchmarks.ours import planlab
from benchmarks.usual import Usual

PERIOD, TURNS = 30, 2
_HOPELESS = 10
"""Twice the 5 s that a check may take."""
_ROOM = 600e6
"""Free memory that a further student needs. A class is not grown into swap."""


async def capacity(wiring: Usual, backends: list[str]) -> None:
    columns = ("Students", "p95 of a check", "Echo, p99 (idle)", "CPU", "Memory in use")
    report.heading(f"A command and its check every {PERIOD} s", "", *columns)
    await _grow("Usual wiring", wiring.desk, (1, 4, 8, 12, 16, 24))
    for backend in backends:
        async with planlab(backend) as server:
            await _grow(backend, server.desk, (30, 38, 46, 60, 90, 130, 190))


async def rush(wiring: Usual, backends: list[str], size: int) -> None:
    columns = ("Click to `init` done: median, worst", "Apply to verdict: median, worst")
    report.heading(f"{size} students click within 5 s, then apply together", "", *columns)
    report.row("Usual wiring", *await _rush(wiring.desk, size))
    for backend in backends:
        async with planlab(backend) as server:
            report.row(f"{backend}, no pool", *await _rush(server.desk, size))


async def _grow(name: str, new_desk: Callable[[], Desk], sizes: Sequence[int]) -> None:
    """Stops at the first size whose checks are far too slow, or for which memory is short."""
    chance, door = random.Random(1), asyncio.Semaphore(2)
    students: dict[Desk, Iterator[int]] = {}

    async def admit() -> None:
        async with door:
            desk = new_desk()
            await desk.arrive()
            await desk.create()
            students[desk] = itertools.count()

    async def work(desk: Desk) -> list[float]:
        """Each has a moment of their own in the period, drawn at random, so some collide."""
        first, checks = time.monotonic() + chance.uniform(0, PERIOD), []
        for turn in range(TURNS):
            await asyncio.sleep(first + turn * PERIOD - time.monotonic())
            checks.append(await desk.turn(next(students[desk])))
        return checks

    await quiet()
    empty = psutil.virtual_memory().available
    typist = new_desk()
    await typist.arrive()
    await quiet()
    idle = report.percentile(await _echoes(typist, asyncio.create_task(asyncio.sleep(5))), 0.99)
    for size in sizes:
        if (size - len(students)) * _ROOM > psutil.virtual_memory().available:
            report.row(name, size, "not tried: too little memory", "", "", "")
            break
        await asyncio.gather(*(admit() for _ in range(size - len(students))))
        began, before = time.monotonic(), busy_seconds()
        working = asyncio.gather(*map(work, students))
        echo = report.percentile(await _echoes(typist, working), 0.99)
        slow = report.percentile([check for checks in await working for check in checks], 0.95)
        cpu = (busy_seconds() - before) / (time.monotonic() - began) / psutil.cpu_count()
        used = (empty - psutil.virtual_memory().available) / 1e9
        echoes = f"{report.duration(echo)} ({report.duration(idle)})"
        report.row(name, size, report.duration(slow), echoes, f"{cpu:.0%}", f"{used:.1f} GB")
        if slow > _HOPELESS:
            break
    await asyncio.gather(*(desk.close() for desk in (typist, *students)))


async def _echoes(desk: Desk, until: asyncio.Future) -> list[float]:
    echoes = []
    while not until.done():
        echoes.append(await desk.echo())
        await asyncio.sleep(0.05)
    return echoes


async def _rush(new_desk: Callable[[], Desk], size: int) -> list[str]:
    async def click(number: int, desk: Desk) -> float:
        await asyncio.sleep(5 * number / size)
        return await timed(desk.arrive())

    await quiet()
    desks = [new_desk() for _ in range(size)]
    arrivals = await asyncio.gather(*itertools.starmap(click, enumerate(desks)))
    verdicts = await asyncio.gather(*(timed(desk.create()) for desk in desks))
    await asyncio.gather(*(desk.close() for desk in desks))
    return [
        ", ".join(report.duration(report.percentile(times, share)) for share in (0.5, 1))
        for times in (arrivals, verdicts)
    ]
