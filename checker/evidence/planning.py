"""Makes plans in the probe, and reads them."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from checker.evidence.diagnostics import diagnostics
from checker.evidence.folder import Folder, Inputs
from checker.evidence.gathering import Evidence
from checker.evidence.plan import Plan
from checker.findings import Concluded
from checker.verdicts import say
from sandbox.guest.layout import HOME
from sandbox.records import Completed
from sandbox.tree import Tree

PLAN_FILE = f"{HOME}/.planlab.tfplan"
_WRONG_INPUTS = (
    "No value for required variable",
    "Value for undeclared variable",
    "Failed to read variables file",
)


@dataclass(frozen=True)
class Planned:
    done: Completed
    file: bytes | None
    """None if the plan failed."""
    inputs: Inputs


async def fresh_plan(evidence: Evidence, folder: Folder, args: tuple[str, ...] = ()) -> Planned:
    """Plan with the student's latest variables, or earlier ones if those no longer fit."""

    async def gather() -> Planned:
        first = None
        for inputs in folder.inputs:
            planned = await run_plan(evidence, folder, Inputs((*inputs.args, *args), inputs.env))
            errors = diagnostics(planned.done.stderr.decode(errors="replace"))
            if not any(error.summary in _WRONG_INPUTS for error in errors):
                return planned
            first = first or planned
        return first or planned

    return await evidence.once(("plan", folder.path, args), gather)


async def run_plan(
    evidence: Evidence, folder: Folder, inputs: Inputs, tree: Tree | None = None
) -> Planned:
    fixed = "-lock=false", "-input=false", "-no-color", "-detailed-exitcode", f"-out={PLAN_FILE}"
    done = await evidence.engine(folder, ["plan", *inputs.args, *fixed], dict(inputs.env), tree)
    if done.exit_code not in (0, 2):
        return Planned(done, None, inputs)
    return Planned(done, await (await evidence.probe(tree)).read_file(PLAN_FILE), inputs)


async def contents(
    evidence: Evidence, folder: Folder, file: bytes, env: Mapping[str, str]
) -> Plan | Completed:
    """What a plan file holds, or else the engine's refusal to show it."""

    async def gather() -> Plan | Completed:
        await (await evidence.probe()).write_file(PLAN_FILE, file)
        shown = await evidence.engine(folder, ["show", "-json", "-no-color", PLAN_FILE], env)
        if shown.exit_code:
            return shown
        try:
            plan = await asyncio.to_thread(Plan.model_validate_json, shown.stdout)
        except ValidationError:
            raise Concluded("fail", say("limit.output")) from None
        evidence.documents.append(plan.documents)
        return plan

    return await evidence.once(("contents", folder.path, file), gather)
