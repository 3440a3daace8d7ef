"""A batch of different submissions, by `planlab grade` and by a fresh pair of containers each."""

import asyncio
import contextlib
import json
import os
import sys
import tempfile
import time
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks import exercise, report
from benchmarks.desk import CLOUD_ANSWERS
from benchmarks.machine import busy_seconds, quiet
from benchmarks.usual import Usual


@dataclass(frozen=True)
class Batch:
    size: int
    seconds: float
    cpu: float

    @property
    def each(self) -> float:
        return self.seconds / self.size

    def cells(self) -> tuple[object, ...]:
        return self.size, *map(report.duration, (self.seconds, self.each, self.cpu / self.size))


def submission(number: int) -> tuple[str, int]:
    """Its main.tf and its score. Of each ten, seven are right, two wrong and one broken."""
    text = exercise.bucket(int(number % 10 in (1, 6)))
    text = text.replace("Suffix =", f'Author = "student-{number}", Suffix =')
    text = text.replace("byte_length = 4", f"byte_length = {2 + number % 7}")
    return text + "output {" * (number % 10 == 2), int(number % 10 not in (1, 2, 6))


async def measure(
    wiring: Usual, backends: list[str], size: int, sample: int, parallel: Sequence[int]
) -> None:
    columns = "Submissions", "Time", "Each", "CPU time each", "Ratio", "Ratio of CPU time"
    report.heading("Grading", "", *columns, "Peak: planlab's process", "Peak: the machine")
    usual = []
    for jobs in parallel:
        usual.append(await _timed(sample, _usual(wiring, sample, jobs)))
        report.row(f"Usual wiring, {jobs} at a time", *usual[-1].cells(), *[""] * 4)
    each, cpu = min(b.each for b in usual), min(b.cpu / b.size for b in usual)
    with tempfile.TemporaryDirectory() as scratch:
        lesson = exercise.write_graded_lesson(Path(scratch, "lesson"))
        paths = [Path(scratch, f"student-{number}") for number in range(size)]
        for number, path in enumerate(paths):
            path.mkdir()
            (path / "main.tf").write_text(submission(number)[0])
        for backend in backends:
            await _planlab(backend, lesson, paths[:1], [])  # builds the toolchain, if need be
            for count in filter(None, (size // 10, size)):
                peaks: list[int] = []
                ours = await _timed(count, _planlab(backend, lesson, paths[:count], peaks))
                ratios = f"{each / ours.each:.1f}x", f"{cpu * count / ours.cpu:.1f}x"
                report.row(backend, *ours.cells(), *ratios, *(f"{p / 1e6:.0f} MB" for p in peaks))


async def _timed(size: int, work: Awaitable[None]) -> Batch:
    await quiet()
    began, busy = time.perf_counter(), busy_seconds()
    await work
    return Batch(size, time.perf_counter() - began, busy_seconds() - busy)


async def _usual(wiring: Usual, size: int, jobs: int) -> None:
    waiting = iter(range(size))

    async def work() -> None:
        for number in waiting:
            (text, score), desk = submission(number), wiring.desk()
            await desk.open()
            await desk.save(text)
            await desk.type(f"terraform init && {CLOUD_ANSWERS} && {exercise.APPLY}; true")
            if await desk.check_applied(0) != score:
                raise RuntimeError(f"The usual wiring misjudged submission {number}.")
            await desk.close()

    await asyncio.gather(*(work() for _ in range(jobs)))


async def _planlab(backend: str, lesson: Path, paths: Sequence[Path], peaks: list[int]) -> None:
    """`peaks` gets the most memory of the command's own process, then that of the machine."""
    before, own, whole = psutil.virtual_memory().available, 0, 0
    command = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "planlab", "grade", lesson, *paths),
        env=os.environ | {"PLANLAB_BACKEND": backend},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    ending = asyncio.create_task(command.communicate())
    while not (await asyncio.wait([ending], timeout=0.1))[0]:
        with contextlib.suppress(psutil.NoSuchProcess):
            own = max(own, psutil.Process(command.pid).memory_info().rss)
        whole = max(whole, before - psutil.virtual_memory().available)
    out, err = ending.result()
    scores = [each["score"] for each in json.loads(out)["results"]] if out else []
    if scores != [submission(number)[1] for number in range(len(paths))]:
        raise RuntimeError(f"planlab misjudged a submission:\n{err.decode()}")
    peaks += own, whole
