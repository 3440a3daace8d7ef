"""Plays a lesson as a student who applies every plan at once, whether or not it says to."""

import re

from checker.evidence.commands import AUTHOR_MARK, CommandLine
from checker.playing import play
from checker.steps import SCRIPT_SECONDS, Opening, check_step, open_step, opening_now, prepare
from labs.model import Lesson, Solution
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.guest.layout import engine_path

_PLANNING = frozenset({"destroy", "refresh-only", "replace", "target", "var", "var-file"})


def invites_haste(lesson: Lesson) -> bool:
    """Whether some step's solution makes a plan, which the student could apply too soon."""
    solutions = [step.solution for step in lesson.steps if step.solution]
    return any(re.search(r"\bplan\b", f"{each.before} {each.run}") for each in solutions)


async def strands(sandbox: Sandbox, lesson: Lesson) -> str | None:
    """Where and how such a student is stuck, if they are. Raises SandboxError."""
    await prepare(sandbox, lesson)
    handed_on = Opening()
    for index, step in enumerate(lesson.steps):
        opening = await open_step(sandbox, lesson, index, handed_on.values)
        if index and not step.setup and not step.faults:
            opening = handed_on  # as on the page, the early apply counts towards this step
        played = await play(sandbox, lesson, index, opening, step.solution or Solution())
        handed_on = await opening_now(sandbox, opening.values)
        await _apply(sandbox)
        if not step.checks:
            continue
        verdict = await check_step(sandbox, lesson, index, played.opening, played.answers)
        if verdict.verdict == "error":
            raise SandboxError(verdict.word(reveal=True))
        if verdict.verdict != "pass":
            return (
                f"One who applies each plan at once is stuck at '{step.id}'. Let its"
                f" 'overtaken' checks pass them.\nThe student reads: {verdict.word(reveal=True)}"
            )
        began = played.opening if verdict.note else handed_on
        handed_on = began.model_copy(update={"values": verdict.remembered})
    return None


async def _apply(sandbox: Sandbox) -> None:
    """Apply what the latest command planned. After any but a plan there is nothing to rush."""
    commands = (await sandbox.workspace.history()).commands
    lines = [(command, CommandLine.of(command)) for command in commands]
    command, line = next((each for each in lines[::-1] if each[1].locks), (None, None))
    if command and line and line.subcommand == "plan" and AUTHOR_MARK not in command.env:
        options = [f"-{name}={value}" for name, value in line.options if name in _PLANNING]
        program = engine_path(command.engine).rpartition("/")[2]
        await sandbox.workspace.run(
            [
                f"{program}-{command.engine.split()[1]}",
                f"-chdir={command.directory}",
                *("apply", "-auto-approve", "-input=false", *options),
            ],
            env=command.env,
            timeout=SCRIPT_SECONDS,
        )
