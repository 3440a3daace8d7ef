"""Each command and endpoint, as the number of resources grows."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Awaitable
from pathlib import Path

from benchmarks import exercise, report
from benchmarks.desk import CLOUD_ANSWERS, timed
from benchmarks.machine import quiet
from benchmarks.ours import Planlab, PlanlabDesk, planlab
from benchmarks.usual import Usual

SIZES = (2, 50, 500)


class Table(defaultdict[str, list[str]]):
    def __init__(self) -> None:
        super().__init__(list)

    async def add(self, name: str, work: Awaitable[object]) -> None:
        await quiet()
        self[name].append(report.duration(await timed(work)))


async def measure(wiring: Usual, backends: list[str]) -> None:
    table = Table()
    for size in SIZES:
        desk = wiring.desk()
        await desk.open()
        await desk.save(exercise.topics(size, 0))
        await desk.type(f"terraform init && {CLOUD_ANSWERS}")
        await table.add("Usual wiring: `apply`", desk.type(exercise.APPLY))
        await table.add("Usual wiring: `plan`", desk.type(exercise.PLAN))
        await desk.close()
    for backend in backends:
        async with planlab(backend) as server:
            for size in SIZES:
                await _attempt(server, size, table, f"{backend}: ")
        for size in SIZES:
            await _commands(backend, size, table)
    report.heading("By number of resources, timed once each", "", *map(str, SIZES))
    for name, cells in table.items():
        report.row(name, *cells)


async def _attempt(server: Planlab, size: int, table: Table, prefix: str) -> None:
    desk = server.desk("topics")

    async def add(name: str, work: Awaitable[object]) -> None:
        await table.add(prefix + name, work)

    async def call(method: str, path: str = "", content: str = "") -> None:
        await add(f"`{method} /attempts/{{id}}{path}`", desk.request(method, path, content))

    async def passing() -> None:
        await desk.next()
        await desk.must_pass(desk.check_applied(0))

    await add("`GET /lessons`", server.client.get(f"{server.url}/api/v1/lessons"))
    await add("`POST /attempts`, until a prompt", _prompt(desk))
    await call("PUT", "/files/main.tf", exercise.topics(size, 0))
    await add("`init`", desk.type("terraform init"))
    await add("`apply`", desk.type(exercise.APPLY))
    await desk.must_pass(desk.check_applied(0))
    await add("`plan`", desk.type(exercise.PLAN))
    await add("`next` and a `check` that passes", passing())
    await call("POST", "/next")
    await quiet()
    await desk.save(f"{exercise.topics(size, 0)}# no verdict can be reused\n")
    failing = await timed(desk.check_applied(1))
    table[f"{prefix}a `check` that fails"].append(report.duration(failing))
    for path in ("", "/files", "/files/terraform.tfstate", "/archive"):
        await call("GET", path)
    await call("POST", "/extend")
    await call("POST", "/restart-step")
    await call("DELETE")
    await add("`resume`, until ready", _resume(desk))
    await desk.close()


async def _prompt(desk: PlanlabDesk) -> None:
    await desk.open()
    await desk.type("true")


async def _resume(desk: PlanlabDesk) -> None:
    await desk.request("POST", "/resume")
    while (state := (await desk.request("GET")).json()["state"]) != "ready":
        if state == "failed":
            raise RuntimeError("The attempt did not resume.")
        await asyncio.sleep(0.02)


async def _commands(backend: str, size: int, table: Table) -> None:
    async def add(name: str, *args: object) -> None:
        command = [sys.executable, "-m", "planlab", *map(str, args)]
        options = {"env": os.environ | {"PLANLAB_BACKEND": backend}, "capture_output": True}
        work = asyncio.to_thread(subprocess.run, command, check=True, **options)
        await table.add(f"{backend}: `planlab {name}`", work)

    with tempfile.TemporaryDirectory() as scratch:
        lesson = exercise.write_solved_lesson(Path(scratch, "topics"), size)
        await add("--help", "--help")
        await add("lint", "lint", lesson)
        await add("run -- true", "run", lesson, "--", "true")
        await add("test", "test", lesson)
