"""Taking a sandbox through a lesson: preparing it, opening a step, and checking one."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping, Sequence
from itertools import chain, repeat

from checker.evidence.commands import AUTHOR_MARK, CommandLine
from checker.evidence.gathering import Evidence
from checker.findings import Finding
from checker.judging import judge_step
from checker.opening import Opening, Span
from checker.outcomes import platform_fault
from checker.verdicts import CheckVerdict, StepVerdict, say
from labs.checks import StateCheck, leaves
from labs.errors import UndefinedName
from labs.files import File, fill_files
from labs.model import Lesson, Solution
from labs.templates import Values, fill_shell
from sandbox.client import Sandbox
from sandbox.cloud import Fault
from sandbox.errors import SandboxError
from sandbox.records import Completed
from sandbox.spec import SandboxSpec

__all__ = [
    "Answers",
    "Opening",
    "SetupFailed",
    "Values",
    "check_step",
    "open_step",
    "perform",
    "prepare",
    "run_action",
    "spec_for",
]

SCRIPT_SECONDS = 600
Answers = Sequence[Sequence[str]]
"""For each of `Step.quizzes`, the options chosen or the text typed."""

log = logging.getLogger(__name__)


class SetupFailed(SandboxError):
    """An author's `setup` or action did not succeed. The message holds the end of its output."""


def spec_for(lesson: Lesson) -> SandboxSpec:
    needs = lesson.sandbox
    return SandboxSpec(
        engines=needs.engines,
        providers=needs.providers,
        localstack=needs.localstack,
        services=needs.services,
        memory=needs.memory,
        workdir=needs.workdir,
        docker=needs.docker,
        yandex=needs.yandex,
    )


async def prepare(sandbox: Sandbox, lesson: Lesson) -> None:
    """Write the lesson's files and run its `setup`. Raises SetupFailed."""
    await _write(sandbox, lesson.files)
    if lesson.setup:
        await _run_for_author(sandbox, "The lesson's setup", lesson.setup, {})


async def open_step(sandbox: Sandbox, lesson: Lesson, index: int, values: Values) -> Opening:
    """Run the step's `setup` and arm its faults. Raises SetupFailed.

    `values` is the previous step's `StepVerdict.remembered`.
    """
    step = lesson.steps[index]
    if step.setup or step.faults:
        await _engine_at_rest(sandbox)
    if step.setup:
        await _run_for_author(sandbox, f"The setup of step '{step.id}'", step.setup, values)
    if step.faults:
        await sandbox.cloud.add_faults([Fault(**fault.model_dump()) for fault in step.faults])
    return await opening_now(sandbox, values)


async def opening_now(sandbox: Sandbox, values: Values) -> Opening:
    """From here on, commands and calls are the student's."""
    history, calls = await sandbox.workspace.history(), await sandbox.cloud.position()
    commands = history.commands[-1].number if history.commands else 0
    return Opening(commands=commands, calls=calls, values=dict(values))


async def run_action(
    sandbox: Sandbox, lesson: Lesson, index: int, action_index: int, values: Values
) -> Span:
    """Do what one of the step's buttons does. Raises SetupFailed.

    Give the result to `Opening.without`, so that the action's AWS calls are not the student's.
    """
    action = lesson.steps[index].actions[action_index]
    if action.clear_faults:
        await sandbox.cloud.clear_faults()
    before = await sandbox.cloud.position()
    if not action.run:
        return before, before
    await _run_for_author(sandbox, f"The action '{action.label}'", action.run, values)
    return before, await sandbox.cloud.position()


async def perform(sandbox: Sandbox, work: Solution, values: Values) -> Completed | None:
    """Write `work`'s files and run its `run`, as the student. Its actions are for `run_action`."""
    await _write(sandbox, fill_files(work.files, values))
    if not work.run:
        return None
    return await sandbox.workspace.run(fill_shell(work.run, values), timeout=SCRIPT_SECONDS)


async def check_step(
    sandbox: Sandbox, lesson: Lesson, index: int, opening: Opening, answers: Answers = ()
) -> StepVerdict:
    """Judge the step, changing nothing. A fault of ours is the verdict `error`."""
    step = lesson.steps[index]
    given = list(zip(step.quizzes, chain(answers, repeat(())), strict=False))
    try:
        async with contextlib.AsyncExitStack() as stack:
            evidence = Evidence(
                sandbox, opening, given, writes_state(lesson), _identities(lesson), stack
            )
            return await judge_step(step, evidence)
    except SandboxError as error:
        finding = platform_fault(error)
    except Exception:
        log.exception("Checking step %s of %s went wrong", step.id, lesson.id)
        finding = Finding("error", (say("error.internal"),))
    whole = CheckVerdict(kind="", verdict="error", messages=finding.messages)
    return StepVerdict(verdict="error", checks=(whole,))


def writes_state(lesson: Lesson) -> bool:
    scripts = [lesson.setup, *(step.setup for step in lesson.steps)]
    scripts += [action.run for step in lesson.steps for action in step.actions]
    named = any(".tfstate" in text for text in (*lesson.files, *filter(None, scripts)))
    return named or any('"lineage"' in file.text for file in lesson.files.values())


def _identities(lesson: Lesson) -> set[str]:
    return {
        name
        for step in lesson.steps
        for check in leaves(step.checks)
        if isinstance(check, StateCheck) and "aws_" not in check.resource
        for name, query in check.remember.items()
        if query == "id"
    }


async def _write(sandbox: Sandbox, files: Mapping[str, File]) -> None:
    for path, file in files.items():
        await sandbox.workspace.write_file(path, file.data, file.executable)


async def _run_for_author(sandbox: Sandbox, what: str, script: str, values: Values) -> None:
    try:
        argv = ["bash", "-e", "-c", fill_shell(script, values)]
    except UndefinedName as error:
        raise SetupFailed(f"{what} could not run. {error}") from None
    async with sandbox.cloud.authored(SCRIPT_SECONDS):
        done = await sandbox.workspace.run(argv, env={AUTHOR_MARK: "1"}, timeout=SCRIPT_SECONDS)
    if done.timed_out:
        raise SetupFailed(f"{what} did not end within {SCRIPT_SECONDS} seconds.")
    if done.exit_code:
        ending = (done.stderr or done.stdout)[-2000:].decode(errors="replace").strip()
        raise SetupFailed(f"{what} failed with exit code {done.exit_code}.\n{ending}".strip())


async def _engine_at_rest(sandbox: Sandbox) -> None:
    """Wait for each command that works on the state. An open `console` is not one."""
    for _ in range(SCRIPT_SECONDS * 5):
        commands = (await sandbox.workspace.history()).commands
        lines = [CommandLine.of(command) for command in commands if command.exit_code is None]
        if not any(line.locks or line.subcommand == "init" for line in lines):
            return
        await asyncio.sleep(0.2)
    raise SetupFailed("A command is still running in the terminal. End it, then go on.")
