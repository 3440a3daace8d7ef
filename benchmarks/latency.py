"""What one student waits for, alone on the machine."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks import exercise, report
from benchmarks.desk import Desk, timed
from benchmarks.machine import busy_seconds, quiet
from benchmarks.ours import planlab
from benchmarks.usual import Usual

_STARTS = 3
_ROWS = {
    "plan": ("`plan`, warm", "10x"),
    "first plan": ("`plan`, the first in a sandbox from the pool", "5x"),
    "init": ("`init`", "20x"),
    "failing": ("A `state` check that fails", "50x"),
    "passing": ("A step of `state`, `plan` and `cloud` that passes", "10x"),
    "pool": ("Click until `init` is done and LocalStack answers, from the pool", "10x"),
    "cold": ("The same, cold", "2x"),
    "plan cpu": ("CPU time of the whole machine for a `plan`", ""),
    "passing cpu": ("CPU time of the whole machine for the passing step", ""),
}


class Samples(defaultdict[str, list[float]]):
    def __init__(self) -> None:
        super().__init__(list)

    async def take(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        await quiet()
        before = busy_seconds()
        self[name].append(await timed(work()))
        await quiet()
        self[f"{name} cpu"].append(busy_seconds() - before)


async def measure(wiring: Usual, backends: list[str]) -> None:
    usual = Samples()
    for _ in range(_STARTS):
        await _start(wiring.desk(), usual, "cold")
    usual["pool"], usual["first plan"] = usual["cold"], usual["plan after cold"]
    await _work(wiring.desk(), usual)

    ours = {backend: Samples() for backend in backends}
    for backend, samples in ours.items():
        async with planlab(backend) as server:
            for _ in range(_STARTS):
                await _start(server.desk(), samples, "cold")
            await _work(server.desk("repeats"), samples)
        async with planlab(backend, pool=1) as server:
            for _ in range(_STARTS):
                await server.spares(1)
                await _start(server.desk(), samples, "pool")
        samples["first plan"] = samples["plan after pool"]

    report.heading("One student", "Median", "Usual wiring", *backends, "Target")
    for name, (title, target) in _ROWS.items():
        base = median(usual[name])
        cells = (report.against(base, median(samples[name])) for samples in ours.values())
        report.row(title, report.duration(base), *cells, target)


async def _start(desk: Desk, samples: Samples, name: str) -> None:
    """The first plan follows at once, with no pause in which a provider could start."""
    await quiet()
    samples[name].append(await timed(desk.arrive()))
    samples[f"plan after {name}"].append(await timed(desk.type(exercise.PLAN)))
    await desk.close()


async def _work(desk: Desk, samples: Samples) -> None:
    async def passing() -> None:
        # planlab checks a step as it opens, so opening it is part of what is timed.
        await desk.next()
        await desk.must_pass(desk.check_applied(0))

    async def failing() -> None:
        if await desk.check_applied(1):
            raise RuntimeError("A check that should fail has passed.")

    await desk.arrive()
    await desk.create()
    for _ in range(exercise.REPEATS):
        await samples.take("plan", lambda: desk.type(exercise.PLAN))
        await desk.type("rm -r .terraform .terraform.lock.hcl")
        await samples.take("init", lambda: desk.type("terraform init"))
    for _ in range(exercise.REPEATS):
        await samples.take("passing", passing)
    await desk.next()
    for number in range(exercise.REPEATS):
        await quiet()
        await desk.save(f"{exercise.bucket(0)}# {number}\n")  # so that no verdict can be reused
        samples["failing"].append(await timed(failing()))
    await desk.close()
