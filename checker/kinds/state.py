"""`state`: a resource in the engine's state, confirmed against the cloud."""

from collections.abc import Sequence
from dataclasses import replace

from checker.comparing import difference, differences, recall
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.evidence.plan import differ
from checker.evidence.reading import current_state, require_engine_wrote_state
from checker.evidence.refreshing import refreshed_state
from checker.evidence.state import Instance, State
from checker.findings import Deferred, Finding, failed, passed
from checker.slips import near_address, not_applied
from checker.verdicts import Message, say
from labs import addresses
from labs.checks import StateCheck
from labs.matchers import mismatches


async def judge(check: StateCheck, evidence: Evidence, folder: Folder) -> Finding:
    stored = await current_state(evidence, folder)
    finding = await decide(verdict, check, stored)
    if finding.verdict == "fail":
        return finding.adding(not_applied(folder, evidence.opening))
    if check.absent or not (matching := await decide(_matching, check, stored)):
        return finding
    require_engine_wrote_state(evidence, folder)
    if not check.refresh or not any(instance.managed for instance in matching):
        return finding
    try:
        refreshed = await refreshed_state(evidence, folder)
    except Deferred:
        raise Deferred(finding.remembered) from None
    return await decide(confirmed, check, stored, refreshed) or finding


def verdict(check: StateCheck, state: State) -> Finding:
    matching = _matching(check, state)
    good = [instance for instance in matching if _satisfies(check, instance)]
    if check.absent:
        if good:
            return failed(say("state.present", address=good[0].address))
        return passed(say("state.absent", address=check.resource))
    bad = [instance for instance in matching if not _satisfies(check, instance)]
    if check.every and bad:
        return failed(*_faults(check, bad, "state.differs"))
    if check.count is not None:
        if wrong := difference("count", check.count, len(good)):
            counted = say("state.count", address=check.resource, count=len(good))
            return failed(counted, *wrong, *_faults(check, bad, "state.differs"))
    elif not matching:
        near = near_address(check.resource, (instance.address for instance in state.instances))
        return failed(say("state.missing", address=check.resource), *near)
    elif not good:
        return failed(*_faults(check, bad, "state.differs"))
    if not good:
        return passed(say("state.absent", address=check.resource))
    remembered, missing = recall(check.remember, good[0].document)
    if missing:
        return failed(say("state.differs", address=good[0].address), *missing)
    return passed(say("state.holds", address=good[0].address), remembered)


def confirmed(check: StateCheck, stored: State, refreshed: State) -> Finding | None:
    """A failure if the resources that passed `check` in the state don't in the cloud."""
    real = {instance.address: instance for instance in refreshed.instances if instance.managed}
    claimed = [each for each in _matching(check, stored) if _satisfies(check, each)]
    gone = [each for each in claimed if each.managed and each.address not in real]
    present = [_now(each, real[each.address]) for each in claimed if each.address in real]
    changed = [instance for instance in present if not _satisfies(check, instance)]
    refuted = {instance.address for instance in (*gone, *changed)}
    # With a pattern, one true match is enough, unless it is the false one that is remembered.
    needed = claimed[:1] if check.remember else []
    if check.every or check.count is not None:
        needed = claimed
    if len(refuted) < len(claimed) and refuted.isdisjoint(each.address for each in needed):
        return None
    if gone:
        return failed(say("state.gone", address=gone[0].address))
    return failed(*_faults(check, changed, "state.drifted")) if changed else None


def _now(stored: Instance, real: Instance) -> Instance:
    """A provider reads back as empty what it stored as null, and that is no drift."""
    before, after = stored.document.values, real.document.values
    assert isinstance(before, dict)
    assert isinstance(after, dict)
    same = {name: value for name, value in before.items() if not differ(value, after.get(name))}
    return replace(real, document=replace(real.document, values=after | same))


def _matching(check: StateCheck, state: State) -> list[Instance]:
    return [each for each in state.instances if addresses.matches(check.resource, each.address)]


def _satisfies(check: StateCheck, instance: Instance) -> bool:
    # A tainted resource is half made, so it passes only a check that asks about taint.
    tainted = instance.tainted if check.absent and check.tainted is None else bool(check.tainted)
    return instance.tainted == tainted and not mismatches(check.expect, instance.document.values)


def _faults(check: StateCheck, bad: Sequence[Instance], heading: str) -> list[Message]:
    """What is wrong with the instance that comes nearest."""
    if not bad:
        return []
    instance = min(bad, key=lambda each: len(mismatches(check.expect, each.document.values)))
    if wrong := differences(check.expect, instance.document):
        return [say(heading, address=instance.address), *wrong]
    taint = "state.tainted" if instance.tainted else "state.not_tainted"
    return [say(taint, address=instance.address)]
