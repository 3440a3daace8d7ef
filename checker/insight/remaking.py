"""Makes a student's plan again in the probe, from what their own command began with.

The workspace kept the files, and the cloud the answers that it gave, so it comes out the same even
once it has been applied. One that may have come out otherwise is not given.
"""

import asyncio
import contextlib
from dataclasses import dataclass

from pydantic import ValidationError

from checker.evidence.diagnostics import diagnostics
from checker.evidence.folder import Folder, Inputs
from checker.evidence.gathering import Evidence
from checker.evidence.planning import PLAN_FILE, run_plan
from checker.evidence.secrets import secrets
from checker.findings import Concluded
from checker.insight.explaining import Explanation, explain
from checker.insight.latest import Latest
from checker.insight.screen import Screen, counted
from checker.insight.shown import Shown
from checker.insight.values import shortened
from checker.masking import Veil
from checker.opening import Opening
from checker.verdicts import say
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.records import History, Record
from sandbox.tree import Tree

MAX_ERRORS = 10
_COARSE = 0.05
"""A file's time may lag the clock by this many seconds."""


class Error(Record):
    summary: str
    detail: str
    file: str | None
    line: int


class Moment(Evidence):
    """Evidence from given files and commands, which need not be the present ones."""

    def __init__(
        self, sandbox: Sandbox, tree: Tree, history: History, stack: contextlib.AsyncExitStack
    ) -> None:
        super().__init__(sandbox, Opening(), (), False, (), stack)
        self._tree, self._history = tree, history
        self.may_probe = True

    async def tree(self) -> Tree:
        return self._tree

    async def history(self) -> History:
        return self._history

    async def shown(self, folder: Folder, file: str) -> Shown | None:
        done = await self.engine(folder, ["show", "-json", "-no-color", file])
        if done.exit_code:
            return None
        try:
            return await asyncio.to_thread(Shown.model_validate_json, done.stdout)
        except ValidationError:
            raise Concluded("fail", say("limit.output")) from None


@dataclass(frozen=True)
class Remade:
    secrets: frozenset[str] = frozenset()
    explanation: Explanation | None = None
    has_changes: bool = False
    """Whether `-detailed-exitcode` would give 2."""


async def remake(sandbox: Sandbox, latest: Latest, screen: Screen, current: bool) -> Remade:
    """`current` says that nothing has changed since the command. Raises SandboxError."""
    try:
        async with contextlib.AsyncExitStack() as stack:
            plan, code, known = await _remake(sandbox, latest, screen, current, stack)
    except Concluded as concluded:
        raise_if_ours(concluded)
        return Remade()
    if plan is None:
        return Remade(frozenset(known))
    known |= await asyncio.to_thread(plan.secrets)
    refresh_only = "refresh-only" in latest.modes
    explanation = await asyncio.to_thread(explain, plan, Veil(known), refresh_only)
    if screen.totals not in (None, counted(explanation.totals)):
        return Remade(frozenset(known))
    changes = plan.changes or plan.changed_outputs or (refresh_only and plan.drift)
    return Remade(frozenset(known), explanation, bool(changes) if code is None else code == 2)


async def _remake(
    sandbox: Sandbox,
    latest: Latest,
    screen: Screen,
    current: bool,
    stack: contextlib.AsyncExitStack,
) -> tuple[Shown | None, int | None, set[str]]:
    command, workspace = latest.command, sandbox.workspace
    then = tuple(each for each in latest.history.commands if each.number <= command.number)
    history = latest.history.model_copy(update={"commands": then})
    found, now = await workspace.found_by(command), await workspace.capture()
    saved = _holding_its_file(latest, found, now)
    moment = Moment(sandbox, saved or found or now, history, stack)
    folder = await moment.folder(command.directory)
    plan, code = None, None
    if saved and latest.file:
        plan = await moment.shown(
            folder, f"./{latest.file}" if latest.file[0] == "-" else latest.file
        )
    elif "saved" not in latest.modes and (found or (current and not latest.applies)):
        await moment.probe()
        await sandbox.cloud.replay(command.started_at)
        inputs = Inputs((*latest.args, *screen.typed), folder.inputs[0].env)
        planned = await run_plan(moment, folder, inputs)
        code = planned.done.exit_code
        plan = await moment.shown(folder, PLAN_FILE) if planned.file else None
        # The daemon's answers are not kept, and a resume, which loses `found`, empties it.
        asked_docker = plan and plan.refreshed("docker_")
        if asked_docker and (not found or await sandbox.cloud.last_write() > command.started_at):
            plan = None
    return plan, code, await secrets(moment)


def _holding_its_file(latest: Latest, found: Tree | None, now: Tree) -> Tree | None:
    """The files among which the command's plan file is still the one that it read or wrote."""
    command = latest.command
    if not latest.file:
        return None
    tree = (found or now) if latest.applies else now
    path = tree.resolve(
        latest.file if latest.file[0] == "/" else f"{command.directory}/{latest.file}"
    )
    if path is None:  # as in /tmp, where only a recent apply's can be trusted
        return found if latest.applies else None
    if (entry := tree.entries.get(path)) is None:
        return None
    if latest.applies:
        return tree if found or entry.mtime <= command.started_at else None
    its_own = command.started_at - _COARSE <= entry.mtime <= (command.ended_at or 0)
    return tree if its_own else None


def errors_in(text: str, veil: Veil) -> tuple[Error, ...]:
    return tuple(
        Error(
            summary=shortened(veil.over(error.summary)),
            detail=veil.over(error.detail)[:2000],
            file=error.file,
            line=error.line,
        )
        for error in diagnostics(text)[:MAX_ERRORS]
    )


def raise_if_ours(concluded: Concluded) -> None:
    """A crash or a time-out may pass, so it must not be kept as the answer."""
    if concluded.finding.verdict == "error":
        raise SandboxError(concluded.finding.messages[0].id)
