"""`all` and `any`, and the order in which checks are judged: those that need no probe first."""

from collections.abc import Sequence
from dataclasses import replace

from checker.evidence.gathering import Evidence
from checker.outcomes import Outcome, judge_leaf, labelled
from labs.checks import AllCheck, AnyCheck, Check, StateCheck, leaves
from labs.templates import Values


async def judge_all(
    checks: Sequence[Check], evidence: Evidence, values: Values, probe: bool, dir: str | None = None
) -> list[Outcome]:
    """An outcome for each check, in order. With `probe`, as many as decide and explain them all."""
    outcomes: list[Outcome] = []
    for check in checks:
        outcomes.append(await _judge(check, evidence, remembered(values, outcomes), False, dir))
    for at, check in enumerate(checks if probe else ()):
        unmet = [each.finding for each in outcomes if each.finding and not each.passed]
        if not all(finding.minor for finding in unmet):
            break
        # With only something left to do, a plan may still show a worse mistake. Confirming a
        # state that looks right is not worth a run of the engine.
        only_confirms = all(isinstance(leaf, StateCheck) for leaf in leaves([check]))
        if outcomes[at].partial and not (unmet and only_confirms):
            known = remembered(values, outcomes[:at])
            outcomes[at] = await _judge(check, evidence, known, True, dir)
    return outcomes


def remembered(values: Values, outcomes: Sequence[Outcome]) -> Values:
    return {**values, **{k: v for each in outcomes for k, v in each.remembered.items()}}


def ranked(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """What decides the whole comes first, and among failures the most helpful."""

    def rank(outcome: Outcome) -> tuple[int, bool, bool]:
        finding = outcome.finding
        order = ("error", "busy", "fail", None, "pass").index(finding.verdict if finding else None)
        return order, bool(finding and finding.minor), outcome.hidden

    return sorted(outcomes, key=rank)


async def _judge(
    check: Check, evidence: Evidence, values: Values, probe: bool, dir: str | None
) -> Outcome:
    dir = check.dir or dir
    if isinstance(check, AllCheck):
        outcomes = await judge_all(check.checks, evidence, values, probe, dir)
        partial = any(each.partial for each in outcomes)
        outcome = replace(ranked(outcomes)[0], remembered=remembered({}, outcomes), partial=partial)
        ends = (each.dead_end for each in ranked(outcomes) if each.dead_end and not each.hidden)
        outcome = replace(outcome, dead_end=outcome.dead_end or next(ends, None))
    elif isinstance(check, AnyCheck):
        outcome = await _judge_any(check, evidence, values, probe, dir)
    else:
        outcome = await judge_leaf(check, evidence, values, probe, dir)
    return labelled(outcome, check, values)


async def _judge_any(
    check: AnyCheck, evidence: Evidence, values: Values, probe: bool, dir: str | None
) -> Outcome:
    outcomes = []
    for member in check.checks:
        outcomes.append(outcome := await _judge(member, evidence, values, probe, dir))
        if outcome.passed:
            return outcome
    # A member that could not be judged might have held, so the group has not failed.
    open_ended = [each for each in outcomes if not each.finding or each.finding.verdict != "fail"]
    if open_ended:
        return ranked(open_ended)[0]
    hopeless = all(each.dead_end for each in outcomes)
    return outcomes[0] if hopeless else replace(outcomes[0], dead_end=None)
