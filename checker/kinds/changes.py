"""The part of a `plan` check that is about single resources."""

from collections.abc import Sequence

from checker.comparing import MAX_LISTED, differences, listing, shown_query
from checker.evidence.plan import Change, Plan
from checker.slips import near_address
from checker.verdicts import Message, say
from labs import addresses
from labs.checks import PlanCheck
from labs.matchers import mismatches

_PLAIN = ("create", "update", "delete", "forget", "read", "no-op")


def resource_faults(check: PlanCheck, plan: Plan) -> list[Message]:
    """For each address, one resource must satisfy all that the check says of it."""
    patterns = dict.fromkeys(
        [*check.changes, *check.after, *check.forces_replacement, *check.unknown]
    )
    faults: list[Message] = []
    wanted: set[int] = set()
    for pattern in patterns:
        matching = [c for c in plan.resource_changes if addresses.matches(pattern, c.address)]
        if not matching:
            others = (change.address for change in plan.resource_changes)
            faults += [say("plan.missing", address=pattern), *near_address(pattern, others)]
            continue
        word = check.changes.get(pattern)
        fitting = [change for change in matching if word is None or change.is_a(word)]
        wanted.update(map(id, fitting))
        if fitting:
            nearest = min((_detail_faults(check, pattern, c) for c in fitting), key=len)
            faults += nearest
        else:
            # Under a new name a resource is two changes, and both belong in the explanation.
            busy = [change for change in matching if not change.idle] or matching[:1]
            faults += [*described(busy), say(f"needs.{word}", address=pattern)]
            faults += _renaming(busy, plan)
    extra = [change for change in plan.changes if id(change) not in wanted]
    if check.only and extra and not faults:
        return [*described(extra), say("plan.only")]
    return faults


def drift_faults(check: PlanCheck, plan: Plan) -> list[Message]:
    if check.drift is False and plan.drift:
        return [say("plan.drifted", addresses=listing(change.address for change in plan.drift))]
    if check.drift is True and not plan.drift:
        return [say("plan.no_drift")]
    return [
        say(f"drift.{kind}", address=pattern)
        for pattern, kind in (check.drift.items() if isinstance(check.drift, dict) else ())
        if not any(
            addresses.matches(pattern, change.address) and kind in ("any", change.action)
            for change in plan.drift
        )
    ]


def described(changes: Sequence[Change]) -> list[Message]:
    """The most destructive changes, a sentence each."""
    ranked = sorted(changes, key=lambda change: "delete" not in change.action)
    more = len(ranked) - MAX_LISTED
    rest = [say("plan.more", count=more)] if more > 0 else []
    return [*map(_describe, ranked[:MAX_LISTED]), *rest]


def _describe(change: Change) -> Message:
    address = change.address
    if change.replaced:
        if change.forced_by:
            forced = listing(change.forced_by)
            return say(f"would.{change.action}.forced", address=address, attributes=forced)
        if change.action_reason == "replace_because_tainted":
            return say("would.replace_tainted", address=address)
    elif change.action == "update" and change.altered:
        return say("would.update.of", address=address, attributes=listing(change.altered))
    elif change.action == "no-op" and change.moved:
        return say("would.move", address=address, previous=str(change.previous_address))
    elif change.action == "no-op" and change.imported:
        return say("would.import", address=address)
    known = change.replaced or change.action in _PLAIN
    return say(f"would.{change.action if known else 'update'}", address=address)


def _renaming(changes: Sequence[Change], plan: Plan) -> list[Message]:
    first = {(other.type, other.action): other for other in reversed(plan.changes)}
    for change in changes:
        opposite = {"delete": "create", "create": "delete"}.get(change.action, "")
        if other := first.get((change.type, opposite)):
            old, new = (change, other) if opposite == "create" else (other, change)
            return [say("slip.renamed", old=old.address, new=new.address)]
    return []


def _detail_faults(check: PlanCheck, pattern: str, change: Change) -> list[Message]:
    address, expect = change.address, check.after.get(pattern, {})
    faults = []
    if expect and change.change.after is None:
        return [_describe(change), say("plan.nothing_after", address=address)]
    if wrong := mismatches(expect, change.after.values):
        pending = [each.path for each in wrong if _within(each.path, change.unknown)]
        faults.append(say("plan.after", address=address))
        faults += [say("plan.pending", path=shown_query(path)) for path in pending[:MAX_LISTED]]
        known = {query: item for query, item in expect.items() if query not in pending}
        faults += differences(known, change.after)
    for name in check.forces_replacement.get(pattern, ()):
        if not _within(name, change.forced_by) and not any(
            _within(path, [name]) for path in change.forced_by
        ):
            faults += [_describe(change), say("plan.not_forced", address=address, path=name)]
    for name in check.unknown.get(pattern, ()):
        if not _within(name, change.unknown):
            faults.append(say("plan.known", address=address, path=name))
    return faults


def _within(path: str, parents: Sequence[str]) -> bool:
    return any(path == each or path.startswith((f"{each}.", f"{each}[")) for each in parents)
