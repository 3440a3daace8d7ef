"""What the provider works out without the cloud: whether a configuration is valid, and its plan."""

from collections.abc import Iterator
from typing import Any

from sandbox.guest.yandex.shapes import Attribute, Block, Object

Path = tuple[str | int, ...]

UNKNOWN: Any = object()
"""A value that is known only after apply."""

_EMPTY: tuple[object, ...] = (None, "", {}, [], False)
"""The real provider's SDK does not tell these apart."""


def problems(block: Block, config: Object, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Those that the engine does not find from the schema alone."""
    for name, field in block.fields.items():
        value, at = config[name], (*path, name)
        if value is None or value == []:
            continue
        if not field.simulated:
            yield at, f'The real provider has "{name}", but the simulator does not. Remove it.'
        elif value is UNKNOWN:
            continue
        elif isinstance(field, Block):
            for index, each in enumerate(value):
                yield from () if each is UNKNOWN else problems(field, each, (*at, index))
        elif field.type == "int" and not isinstance(value, int):
            yield at, f'"{name}" must be a whole number, got {value}.'
        elif field.at_least is not None and float(value) < field.at_least:
            yield at, f'"{name}" must be at least {field.at_least}, got {value}.'


def planned(block: Block, prior: Object | None, config: Object) -> Object:
    """The object after apply. `prior` is None for a new one."""
    return {
        name: _planned(field, UNKNOWN if prior is None else prior[name], config[name])
        for name, field in block.fields.items()
    }


def _planned(field: Attribute | Block, prior: Any, value: Any) -> Any:
    if value is UNKNOWN:
        return value
    if isinstance(field, Block):
        if not value:
            return prior if field.computed else []
        priors = dict(enumerate(prior if isinstance(prior, list) else ()))
        return [
            each if each is UNKNOWN else planned(field, priors.get(index), each)
            for index, each in enumerate(value)
        ]
    if field.type == "float" and value is not None:
        value = float(value)  # a number that no float holds exactly arrives as text
    elif isinstance(value, dict):
        value = {key: each for key, each in value.items() if each is not None}
    if value is None and field.default is not None:
        return field.default
    if field.computed and value in (None, ""):
        return prior
    return prior if value in _EMPTY and prior in _EMPTY else value


def replacing(block: Block, prior: Object, after: Object, path: Path = ()) -> Iterator[Path]:
    """The attributes whose change the cloud can't make to an existing object."""
    for name, field in block.fields.items():
        old, new, at = prior[name], after[name], (*path, name)
        if old == new:
            continue
        if isinstance(field, Block) and _are_paired(old, new):
            for index, pair in enumerate(zip(old, new, strict=True)):
                yield from replacing(field, *pair, (*at, index))
        elif field.replaces:
            yield at


def _are_paired(old: Any, new: Any) -> bool:
    return new is not UNKNOWN and len(old) == len(new) and UNKNOWN not in new


def known(value: Any) -> Any:
    """With null wherever the cloud is to choose."""
    if isinstance(value, dict):
        return {key: known(each) for key, each in value.items()}
    if isinstance(value, list):
        return [known(each) for each in value]
    return None if value is UNKNOWN else value


def as_in(earlier: Object, found: Object) -> Object:
    """What is empty stays null if it was, or every first refresh would find drift."""
    unset = (name for name in ("description", "labels", "metadata") if name in found)
    return found | {name: None for name in unset if earlier[name] is None and not found[name]}
