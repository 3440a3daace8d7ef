"""The memory of one whole sandbox, through the S3 lesson and after it."""

import asyncio

from benchmarks import report
from benchmarks.desk import Desk
from benchmarks.machine import megabytes, quiet
from benchmarks.ours import planlab
from benchmarks.usual import Usual

_PROVIDER_IDLE = 6


async def measure(wiring: Usual, backends: list[str]) -> None:
    report.heading("Memory of a sandbox (PSS)", "", "Peak", "Idle, providers released")
    report.row("Usual wiring", *await _lesson(wiring.desk(), 0))
    for backend in backends:
        async with planlab(backend, provider_idle=_PROVIDER_IDLE) as server:
            report.row(backend, *await _lesson(server.desk(), 2 * _PROVIDER_IDLE + 2))


async def _lesson(desk: Desk, rest: float) -> tuple[str, str]:
    async def work() -> None:
        await desk.create()
        for number in range(3):
            await desk.turn(number)

    await desk.arrive()
    network = await desk.network()
    peak, working = 0.0, asyncio.create_task(work())
    while not working.done():
        peak = max(peak, await asyncio.to_thread(megabytes, network))
        await asyncio.wait([working], timeout=0.02)
    await working
    await asyncio.sleep(rest)
    await quiet()
    idle = megabytes(network)
    await desk.close()
    return f"{peak:.0f} MB", f"{idle:.0f} MB"
