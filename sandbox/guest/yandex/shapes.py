"""What a schema is made of, and how a value is fitted to one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sandbox.guest.yandex.account import invalid

Object = dict[str, Any]
"""An object of the cloud, under the names of its resource's attributes."""

_SCALARS: dict[str, Any] = {"string": str, "bool": bool, "int": int, "float": int | float}


class Attribute(NamedTuple):
    type: str = "string"
    """Or `bool`, `int`, `float`, or `map`, `list` or `set` of strings."""
    required: bool = False
    optional: bool = True
    computed: bool = False
    default: Any = None
    replaces: bool = False
    at_least: int | None = None
    sensitive: bool = False
    simulated: bool = True


class Block(NamedTuple):
    fields: Mapping[str, "Attribute | Block"]
    required: bool = False
    most: int = 1
    """0 sets no limit."""
    computed: bool = False
    replaces: bool = False
    simulated: bool = True


def fitted(block: Block, value: object) -> Object:
    """With each of the block's fields and no other. Raises Refusal for one of the wrong type."""
    if not isinstance(value, dict):
        raise invalid("an object was expected")
    return {name: _fitted(name, field, value.get(name)) for name, field in block.fields.items()}


def _fitted(name: str, field: Attribute | Block, value: Any) -> Any:
    if isinstance(field, Block):
        if isinstance(value, list | None):
            return [fitted(field, each) for each in value or ()]
    elif value is None or _is_of(field.type, value):
        return value
    raise invalid(f"{name} has the wrong type")


def _is_of(kind: str, value: Any) -> bool:
    if kind in _SCALARS:
        return isinstance(value, _SCALARS[kind]) and (isinstance(value, str) or abs(value) < 2**63)
    if not isinstance(value, dict if kind == "map" else list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return all(isinstance(each, str) for each in items)
