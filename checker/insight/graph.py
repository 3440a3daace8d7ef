"""Resources, their dependencies, and whether configuration, state and cloud agree on each."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Literal

from checker.evidence.plan import Change, differ
from checker.insight.shown import Action, Shown, action_of
from checker.insight.values import shortened
from sandbox.records import Record

MAX_INSTANCES = 1000
MAX_EDGES = 5000

Standing = Literal[
    "agree", "new", "edited", "removed", "drifted", "diverged", "behind", "vanished", "gone",
    "unimported", "moved", "tainted", "data",
]  # fmt: skip

_KEY = re.compile(r'\[(?:\d+|"(?:[^"\\]|\\.)*+")\]')
_EDGE = re.compile(r'^\s*"\[root\] (.+?)" -> "\[root\] (.+)"$', re.MULTILINE)
_BLOCK = re.compile(r"((?:module\.[^.]+\.)*)((?:data\.)?[^.]+)\.([^.]+)")
_ONLY_IN_STATE = ("terraform_", "null_", "random_", "time_", "tls_")


class Instance(Record):
    address: str
    key: str
    """What `count` and `for_each`, of the resource or its modules, add to its block's address."""
    action: Action
    standing: Standing


class Block(Record):
    address: str
    module: str
    type: str
    name: str
    in_cloud: bool
    """False for a type that is nothing but its entry in the state."""
    instances: tuple[Instance, ...]
    needs: tuple[str, ...]
    """The blocks that it depends on, but for those that it also reaches through another."""


class Graph(Record):
    blocks: tuple[Block, ...] = ()
    left_out: int = 0


def graph(plan: Shown, dot: str) -> Graph:
    """From a plain plan, and what `graph -type=plan` prints for it."""
    drift = {change.address: change for change in plan.outside_changes()}
    found: dict[str, tuple[Action, Standing]] = dict.fromkeys(drift, ("none", "gone"))
    found |= {prior.address: ("none", "data") for prior in plan.prior if prior.mode == "data"}
    for change in plan.resource_changes:
        if not change.deposed:
            found[change.address] = action_of(change), _standing(change, drift.get(change.address))
    instances: dict[str, list[Instance]] = defaultdict(list)
    for address, (action, standing) in list(found.items())[:MAX_INSTANCES]:
        key = shortened("".join(_KEY.findall(address)))
        instance = Instance(address=shortened(address), key=key, action=action, standing=standing)
        instances[_KEY.sub("", address)].append(instance)
    needs = _needs(dot, plan, instances.keys())
    blocks = (
        Block(
            address=address,
            module=parts[1].removesuffix("."),
            type=parts[2],
            name=parts[3],
            in_cloud=not parts[2].startswith(_ONLY_IN_STATE),
            instances=tuple(instances[address]),
            needs=needs[address],
        )
        for address in sorted(instances)
        if (parts := _BLOCK.fullmatch(shortened(address)))
    )
    return Graph(blocks=tuple(blocks), left_out=max(0, len(found) - MAX_INSTANCES))


def acting_as(whole: Graph, actions: Mapping[str, Action]) -> Graph:
    """With the actions of another plan, such as one to destroy."""

    def recoloured(block: Block) -> Block:
        instances = tuple(
            each.model_copy(update={"action": actions.get(each.address, "none")})
            for each in block.instances
        )
        return block.model_copy(update={"instances": instances})

    return whole.model_copy(update={"blocks": tuple(map(recoloured, whole.blocks))})


def _standing(change: Change, drift: Change | None) -> Standing:
    action = action_of(change)
    if change.imported:
        return "unimported"
    if action == "read":
        return "data"
    if action == "create":
        return "vanished" if drift else "new"
    if action in ("destroy", "forget"):
        return "removed"
    if change.action_reason == "replace_because_tainted":
        return "tainted"
    if action in ("none", "move"):
        return "behind" if drift else "moved" if change.moved else "agree"
    if drift is None:
        return "edited"
    stored, wanted = drift.change.before, change.change.after
    undone = (
        isinstance(stored, dict)
        and isinstance(wanted, dict)
        and not any(differ(stored.get(name), wanted.get(name)) for name in change.altered)
    )
    return "drifted" if undone else "diverged"


def _needs(dot: str, plan: Shown, blocks: Collection[str]) -> dict[str, tuple[str, ...]]:
    """Locals, variables, outputs, modules and providers are passed through."""

    def named(node: str) -> str:
        block = node.removesuffix(" (expand)")
        return block if block in blocks else node

    edges: dict[str, set[str]] = defaultdict(set)
    for source, target in _EDGE.findall(dot):
        edges[named(source)].add(named(target))
    configured = set(edges)
    # What the configuration no longer has, only the state remembers the dependencies of.
    for prior in plan.prior:
        if (block := _KEY.sub("", prior.address)) not in configured:
            edges[block].update(_KEY.sub("", address) for address in prior.depends_on)

    direct = {block: _reached(block, edges, blocks) for block in blocks}
    needs, room = {}, MAX_EDGES
    for block, reached in direct.items():
        implied = set[str]().union(*(direct[other] for other in reached))
        needs[block] = tuple(sorted(reached - implied)[:room])
        room -= len(needs[block])
    return needs


def _reached(start: str, edges: Mapping[str, set[str]], blocks: Collection[str]) -> set[str]:
    seen, pending = {start}, [start]
    while pending:
        fresh = edges.get(pending.pop(), set()) - seen
        seen |= fresh
        pending += (node for node in fresh if node not in blocks)
    return {node for node in seen if node in blocks and node != start}
