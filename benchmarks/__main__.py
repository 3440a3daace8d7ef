"""`python -m benchmarks [PART...]`: run it as root, with Docker, on an otherwise idle machine."""

import argparse
import asyncio
from functools import partial

from benchmarks import classroom, grading, latency, memory, scale
from benchmarks.usual import usual

PARTS = ("latency", "memory", "capacity", "rush", "scale", "grading")


async def main(chosen: argparse.Namespace) -> None:
    parts = {
        "latency": latency.measure,
        "memory": memory.measure,
        "capacity": classroom.capacity,
        "rush": partial(classroom.rush, size=chosen.students),
        "scale": scale.measure,
        "grading": partial(
            grading.measure,
            size=chosen.submissions,
            sample=chosen.sample,
            parallel=chosen.parallel or [2, 5],
        ),
    }
    async with usual() as wiring:
        for part in chosen.parts or PARTS:
            await parts[part](wiring, chosen.backend or ["local", "docker"])


parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default: all")
parser.add_argument("--backend", action="append", choices=["local", "docker"], help="default: both")
parser.add_argument("--students", type=int, default=20, help="in the rush; default: 20")
parser.add_argument("--submissions", type=int, default=100, help="to grade; default: 100")
parser.add_argument("--sample", type=int, default=10, help="the usual wiring's share; default: 10")
parser.add_argument("--parallel", type=int, action="append", help="its jobs; default: 2 and 5")
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
asyncio.run(main(arguments))
