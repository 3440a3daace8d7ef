"""What the machine is doing, as the kernel counts it."""

import asyncio
import contextlib
import os
import re
from pathlib import Path

import psutil


def busy_seconds() -> float:
    """CPU time of everything: sandboxes, the server, the Docker engine and the benchmark."""
    times = psutil.cpu_times()
    return times.user + times.nice + times.system + times.irq + times.softirq


async def quiet() -> None:
    """Wait until what the last measurement set off has ended, for 20 seconds at most."""
    for _ in range(80):
        before = busy_seconds()
        await asyncio.sleep(0.25)
        if busy_seconds() - before < 0.04:
            return


def megabytes(network: str) -> float:
    """The proportional set size of all processes in a network namespace."""
    total = 0
    for proc in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if os.readlink(proc / "ns/net") == network:
                total += int(re.findall(r"Pss: +(\d+)", (proc / "smaps_rollup").read_text())[0])
    return total * 1024 / 1e6
