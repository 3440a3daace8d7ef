"""Between botocore's values and JSON's."""

import base64
import datetime
import decimal
import itertools
import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

MAX_BODY = 1024 * 1024
_MAX_LOGGED_TEXT = 256
_MAX_LOGGED_NESTED = 3000
_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def to_json(value: Any) -> Any:
    """A result, with bodies as text up to MAX_BODY, and bytes that are no text as Base64."""
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if hasattr(value, "read"):
        with value:
            return value.read(MAX_BODY).decode(errors="replace")
    return _scalar(value)


def abridge(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """A call's parameters for the log: no bodies, and a few KiB at most."""
    room = _MAX_LOGGED_NESTED

    def cut(value: Any) -> Any:
        nonlocal room
        room -= 8
        if isinstance(value, Mapping):
            pairs = itertools.takewhile(lambda _: room > 0, _without_bodies(value))
            return {cut(str(key)): cut(item) for key, item in pairs}
        if isinstance(value, list | tuple):
            return [cut(item) for item in itertools.takewhile(lambda _: room > 0, value)]
        value = _scalar(value)
        if isinstance(value, str):
            value = value if len(value) <= _MAX_LOGGED_TEXT else f"{value[:_MAX_LOGGED_TEXT]}…"
            room -= len(value)
        return value

    # Top-level names are always kept, so that no long list crowds out which resource was meant.
    return {key: cut(value) for key, value in _without_bodies(parameters)}


def coerce(value: Any, shape: Any) -> Any:
    """Give what YAML read the type that `shape` asks for. What cannot be is left for botocore."""
    kind = shape.type_name if shape else None
    if kind == "structure" and isinstance(value, Mapping):
        return {key: coerce(item, shape.members.get(key)) for key, item in value.items()}
    if kind == "map" and isinstance(value, Mapping):
        return {str(key): coerce(item, shape.value) for key, item in value.items()}
    if kind == "list":
        items = value if isinstance(value, list | tuple) else [value]
        return [coerce(item, shape.member) for item in items]
    if kind == "string" and not isinstance(value, str | None):
        return json.dumps(value)
    if not isinstance(value, str):
        return value
    if kind == "boolean":
        return _WORDS.get(value.lower(), value)
    try:
        return {"integer": int, "long": int, "float": float, "double": float}[str(kind)](value)
    except (KeyError, ValueError):
        return value


def _without_bodies(fields: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        if not isinstance(value, bytes | bytearray | None) and not hasattr(value, "read"):
            yield key, value


def _scalar(value: Any) -> Any:
    if isinstance(value, datetime.datetime):
        return value.isoformat()
    if isinstance(value, bytes | bytearray):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return base64.b64encode(value).decode()
    if isinstance(value, decimal.Decimal):
        value = float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or (isinstance(value, int) and value.bit_length() < 64):
        return value
    return str(value)
