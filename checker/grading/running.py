"""Runs a submission in the workspace, under a time limit."""

import asyncio
import contextlib

from checker.evidence.diagnostics import diagnostics, tells_of_crash
from checker.grading.formats.sheet import printable
from checker.grading.results import Run
from checker.patience import Overtime, within
from checker.slips import explain
from checker.verdicts import Message, say
from sandbox.client import Sandbox
from sandbox.container import Program

_KEPT = 64 * 1024
_SHOWN = 4000
_KILLED = 128 + 9


async def run(sandbox: Sandbox, script: str, seconds: float) -> tuple[Run, list[Message]]:
    """How it ended, and if it failed, why. Raises SandboxError."""
    printed, code = bytearray(), None

    async def follow(program: Program) -> int:
        await program.write(b"")
        async for data in program.output():
            printed.extend(data)
            del printed[:-_KEPT]
        return (await program.wait()).exit_code

    containers = sandbox.workspace, sandbox.cloud.container
    async with sandbox.workspace.start(["bash", "-c", f"exec 2>&1\n{script}"]) as program:
        with contextlib.suppress(Overtime):
            code = await within(seconds, containers, follow(program))
    if code != 0:
        await sandbox.cloud.ready()
    output = printable(printed.decode(errors="replace")).strip()
    ended = Run(exit_code=code, output="\n".join(output[-_SHOWN:].splitlines()[-40:]))
    if code is None:
        await _engines_gone(sandbox)
        return ended, [say("grading.cut_off", seconds=f"{seconds:g}")]
    problems = [say("grading.run_failed", code=code), *explain(diagnostics(output))]
    return ended, problems if code else []


def crashed(ended: Run) -> bool:
    """Whether the machine may have ended it, as it does when short of memory or time."""
    return ended.exit_code == _KILLED or (bool(ended.exit_code) and tells_of_crash(ended.output))


async def _engines_gone(sandbox: Sandbox) -> None:
    """A killed engine holds its lock until it is scheduled once more."""
    for _ in range(100):
        history = await sandbox.workspace.history()
        if not history.locked and all(c.exit_code is not None for c in history.commands):
            return
        await asyncio.sleep(0.1)
