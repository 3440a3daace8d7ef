"""The simulator's calls, by name. Lint imports this on the host."""

import copy
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sandbox.guest.yandex import compute, vpc
from sandbox.guest.yandex.account import Refusal, invalid
from sandbox.guest.yandex.folder import Folder
from sandbox.guest.yandex.schema import KINDS, plural
from sandbox.guest.yandex.shapes import Attribute, Block, Object, fitted


class Operation(NamedTuple):
    run: Callable[[Folder, Object], Object]
    takes: Block
    gives: tuple[str, ...]
    writes: bool = False


def _get(kind: str, folder: Folder, given: Object) -> Object:
    if len(keys := [key for key, value in given.items() if value is not None]) != 1:
        raise invalid(f"exactly one of {', '.join(given)} must be given")
    return folder.find(kind, given[keys[0]], keys[0])


def _list(kind: str, folder: Folder, given: Object) -> Object:
    return {plural(kind).lower(): folder.objects[kind]}


def _texts(*names: str) -> Block:
    return Block(dict.fromkeys(names, Attribute()))


def _operations() -> dict[str, Operation]:
    found = {}
    for kind, block in KINDS.items():
        keys = _texts("id", "name", "family") if kind == "Image" else _texts("id", "name")
        listed = plural(kind)
        found[f"Get{kind}"] = Operation(partial(_get, kind), keys, (*block.fields,))
        found[f"List{listed}"] = Operation(partial(_list, kind), _texts(), (listed.lower(),))
    for run in (
        *(vpc.create_network, vpc.update_network, vpc.delete_network),
        *(vpc.create_subnet, vpc.update_subnet, vpc.delete_subnet),
        *(vpc.create_address, vpc.update_address, vpc.delete_address),
        *(compute.create_instance, compute.update_instance, compute.delete_instance),
        *(compute.stop_instance, compute.start_instance, compute.update_disk, compute.delete_disk),
    ):
        verb, kind = run.__name__.title().split("_")
        takes = KINDS[kind] if verb in ("Create", "Update") else _texts("id")
        found[verb + kind] = Operation(run, takes, (), writes=True)
    return found


OPERATIONS = _operations()


def perform(folder: Folder, name: str, parameters: Object) -> tuple[Folder, Object]:
    """The folder as the call leaves it, and its result. One that is refused changes nothing."""
    if not (operation := OPERATIONS.get(name)):
        raise Refusal("Unimplemented", f"The simulator has no call {name}")
    given = fitted(operation.takes, parameters)
    if not operation.writes:
        return folder, operation.run(folder, given)
    changed = copy.deepcopy(folder)
    result = operation.run(changed, given)
    changed.settle()
    return changed, result
