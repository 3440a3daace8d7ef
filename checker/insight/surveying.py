"""Draws the graph of the student's files, state and cloud as they are now."""

import asyncio
import contextlib
from dataclasses import dataclass

from checker.evidence.folder import Folder
from checker.evidence.planning import PLAN_FILE, fresh_plan
from checker.evidence.secrets import secrets
from checker.findings import Concluded
from checker.insight.graph import Graph, graph
from checker.insight.remaking import Error, Moment, errors_in, raise_if_ours
from checker.masking import Veil
from sandbox.client import Sandbox
from sandbox.records import History


@dataclass(frozen=True)
class Survey:
    folder: str = ""
    graph: Graph | None = None
    """None if no plan can be made."""
    errors: tuple[Error, ...] = ()


async def survey(sandbox: Sandbox, history: History, typed: tuple[str, ...]) -> Survey:
    """`typed` are arguments for variables that were given at a prompt. Raises SandboxError."""
    try:
        async with contextlib.AsyncExitStack() as stack:
            moment = Moment(sandbox, await sandbox.workspace.capture(), history, stack)
            return await _survey(moment, await _folder_in_use(moment), typed)
    except Concluded as concluded:
        raise_if_ours(concluded)
        return Survey()


async def _survey(moment: Moment, folder: Folder, typed: tuple[str, ...]) -> Survey:
    if not folder.configuration:
        return Survey(folder.name, Graph())
    planned = await fresh_plan(moment, folder)
    if planned.file is None and typed:
        planned = await fresh_plan(moment, folder, typed)
    done = planned.done
    if planned.file and (plan := await moment.shown(folder, PLAN_FILE)):
        done = await moment.engine(folder, ["graph", "-type=plan", f"-plan={PLAN_FILE}"])
        if not done.exit_code:
            drawn = await asyncio.to_thread(graph, plan, done.stdout.decode(errors="replace"))
            return Survey(folder.name, drawn)
    veil = Veil(await secrets(moment))
    return Survey(folder.name, None, errors_in(done.stderr.decode(errors="replace"), veil))


async def _folder_in_use(moment: Moment) -> Folder:
    """The latest in which a command ran and that has a configuration, or else the workdir."""
    commands = reversed((await moment.history()).commands)
    for directory in list(dict.fromkeys(command.directory for command in commands))[:10]:
        with contextlib.suppress(Concluded):
            if (folder := await moment.folder(directory)).configuration:
                return folder
    return await moment.folder(None)
