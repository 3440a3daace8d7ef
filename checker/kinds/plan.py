"""`plan`: what a fresh plan, or a saved one, would do."""

import asyncio

from checker.comparing import difference, listing
from checker.evidence.diagnostics import diagnostics, own_words
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.evidence.plan import Plan, states_in
from checker.evidence.planning import contents, fresh_plan
from checker.evidence.reading import current_state, require_captured, require_configuration
from checker.evidence.state import State
from checker.findings import Finding, failed, passed
from checker.kinds.changes import described, drift_faults, resource_faults
from checker.kinds.file import missing_file
from checker.kinds.ran import error_faults
from checker.slips import engine_failure, explain
from checker.verdicts import Message, say
from labs.checks import PlanCheck
from labs.matchers import match
from sandbox.records import Completed

_HOLDS = passed(say("plan.holds"))


async def judge(check: PlanCheck, evidence: Evidence, folder: Folder) -> Finding:
    if check.file:
        return await _judge_saved(check, check.file, evidence, folder)
    require_configuration(folder)
    planned = await fresh_plan(evidence, folder, check.args)
    if planned.file is None:
        if not _wants_failure(check) or (check.error is None and _reads_changes(check)):
            return failed(say("plan.failed"), *engine_failure(folder, planned.done))
        return await decide(failure_verdict, check, planned.done.stderr.decode(errors="replace"))
    if check.error is not None:
        return failed(say("plan.succeeded"))
    exit_code = planned.done.exit_code
    if not _reads_changes(check) and not difference("exit_code", check.exit_code, exit_code):
        return _HOLDS
    plan = await contents(evidence, folder, planned.file, dict(planned.inputs.env))
    finding = await _judge_contents(check, folder, plan, exit_code)
    # Only the names, as a value may be a secret.
    given = [arg.split("=")[:2] for arg in planned.inputs.args if arg not in check.args]
    if finding.verdict == "fail" and given:
        return finding.adding([say("slip.options", options=listing(map(" ".join, given)))])
    return finding


async def _judge_saved(check: PlanCheck, name: str, evidence: Evidence, folder: Folder) -> Finding:
    require_captured(folder, name)
    data = folder.read(name)
    if data is None:
        return failed(*missing_file(folder, name), say("plan.save", file=name))
    states = await asyncio.to_thread(states_in, data)
    if states is None:
        return failed(say("plan.not_a_plan", file=name), say("plan.save", file=name))
    if check.stale is not None:
        stale = is_stale(states.refreshed, await current_state(evidence, folder))
        if stale != check.stale:
            return failed(say("plan.stale" if stale else "plan.fresh", file=name))
    return await _judge_contents(check, folder, await contents(evidence, folder, data, folder.env))


async def _judge_contents(
    check: PlanCheck, folder: Folder, plan: Plan | Completed, exit_code: int | None = None
) -> Finding:
    if not isinstance(plan, Plan):
        return failed(say("plan.unreadable"), *engine_failure(folder, plan))
    if exit_code is None:
        exit_code = 1 if plan.errored else 2 if plan.changes or plan.changed_outputs else 0
    return await decide(verdict, check, plan, exit_code)


def is_stale(planned_from: State, now: State) -> bool:
    """The engine's own test before it applies a saved plan."""
    first = not planned_from.lineage and not planned_from.serial
    return planned_from.serial != now.serial or not (first or planned_from.lineage == now.lineage)


def verdict(check: PlanCheck, plan: Plan, exit_code: int) -> Finding:
    if (exit_code == 1) != _wants_failure(check) and (exit_code == 1 or check.error is not None):
        return failed(say("plan.failed" if exit_code == 1 else "plan.succeeded"))
    faults = (
        resource_faults(check, plan)
        or _total_faults(check, plan)
        or drift_faults(check, plan)
        or _exit_faults(check, plan, exit_code)
    )
    if not faults:
        return _HOLDS
    return failed(*([say("plan.saved", file=check.file)] if check.file else []), *faults)


def failure_verdict(check: PlanCheck, errors: str) -> Finding:
    """For a check that wants the plan to fail, when it has."""
    found = diagnostics(errors)
    if check.error is not None and match(check.error, own_words(errors)):
        return failed(say("plan.other_error"), *error_faults(check.error, errors))
    # Every plan fails before `init`, so that failure shows no work.
    if check.error is None and (why := explain(found))[-1:] == [say("slip.init")]:
        return failed(say("plan.other_error"), *why)
    return _HOLDS


def _wants_failure(check: PlanCheck) -> bool:
    if check.exit_code is None:
        return check.error is not None
    return match(check.exit_code, 1) is None


def _reads_changes(check: PlanCheck) -> bool:
    asked = check.changes, check.totals, check.after, check.forces_replacement, check.unknown
    return any(asked) or check.only or check.drift is not None


def _total_faults(check: PlanCheck, plan: Plan) -> list[Message]:
    totals = plan.totals
    wrong = [
        message
        for word, expected in check.totals.items()
        for message in difference(word, expected, totals[word])
    ]
    counts = {word: totals[word] for word in ("add", "change", "destroy")}
    return [say("plan.totals", **counts), *wrong, *described(plan.changes)] if wrong else []


def _exit_faults(check: PlanCheck, plan: Plan, exit_code: int) -> list[Message]:
    if not (wrong := difference("exit_code", check.exit_code, exit_code)):
        return []
    if exit_code != 2:
        return [say("plan.empty"), *wrong]
    messages = [say("plan.not_empty"), *described(plan.changes)]
    if plan.changed_outputs and not plan.changes:
        messages.append(say("plan.outputs", names=listing(plan.changed_outputs)))
    changing = {change.address for change in plan.changes}
    if drifted := [c.address for c in plan.drift if c.address in changing or not changing]:
        messages.append(say("plan.drifted", addresses=listing(drifted)))
    return [*messages, *wrong]
