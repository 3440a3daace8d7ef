"""A value on one side of a change: what in it is sensitive, unknown, JSON or several lines."""

import contextlib
import json
from dataclasses import dataclass
from enum import Enum

from pydantic import JsonValue
from pydantic_core import from_json

from checker.masking import MASK, MAX_SHOWN, Document, Path, Veil

_MAX_DEPTH = 30


class Unknown(Enum):
    UNKNOWN = "(known after apply)"


UNKNOWN = Unknown.UNKNOWN


@dataclass(frozen=True)
class Opaque:
    """Compared by its value, and shown only as `label`."""

    value: JsonValue
    label: str = MASK


@dataclass(frozen=True)
class Encoded:
    """A string, and the JSON document or the lines that it holds once its secrets are masked."""

    text: str
    inner: "Value"
    json: bool


Value = dict[str, "Value"] | list["Value"] | Opaque | Encoded | Unknown | str | float | None


def value_of(raw: JsonValue, sensitive: frozenset[Path], unknown: JsonValue, veil: Veil) -> Value:
    return _value(raw, Document(raw, sensitive).masked(), unknown, veil, 0)


def _value(raw: JsonValue, masked: JsonValue, unknown: JsonValue, veil: Veil, depth: int) -> Value:
    if unknown is True:
        return UNKNOWN
    if masked == MASK:
        return Opaque(raw)
    if depth > _MAX_DEPTH:
        return Opaque(raw, "…")
    if isinstance(raw, dict) and isinstance(masked, dict):
        pending = unknown if isinstance(unknown, dict) else {}
        return {
            key: _value(raw.get(key), masked.get(key), pending.get(key), veil, depth + 1)
            for key in raw | pending
        }
    if isinstance(raw, list) and isinstance(masked, list):
        later = dict(enumerate(unknown)) if isinstance(unknown, list) else {}
        return [_value(v, masked[at], later.get(at), veil, depth + 1) for at, v in enumerate(raw)]
    if isinstance(raw, str):
        return _decoded(raw, veil, depth)
    return raw if isinstance(raw, int | float) else None


def _decoded(text: str, veil: Veil, depth: int) -> Value:
    is_json = text.lstrip().startswith(("{", "["))
    if not is_json and "\n" not in text.strip():
        return text
    # Masked as a whole first, since a secret may span the pieces.
    veiled = veil.over(text)
    if is_json:
        with contextlib.suppress(ValueError):
            inner = from_json(veiled)
            return Encoded(
                text, _value(inner, Document(inner).masked(), None, veil, depth + 1), True
            )
    return Encoded(text, list(veiled.splitlines()), False) if "\n" in veiled.strip() else text


def is_empty(value: Value) -> bool:
    return value in (None, "", [], {})


def written(value: Value, veil: Veil) -> str:
    """On one line, as the configuration would have it."""
    return shortened(_written(value, veil))


def shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN else f"{text[:MAX_SHOWN]}…"


def _written(value: Value, veil: Veil) -> str:
    match value:
        case Opaque():
            return value.label
        case Unknown():
            return value.value
        case Encoded():
            return _written(value.inner if value.json else value.text, veil)
        case dict():
            pairs = (f"{veil.over(key)} = {_written(item, veil)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        case list():
            return f"[{', '.join(_written(item, veil) for item in value)}]"
        case str():
            value = veil.over(value)
    return MASK if value == MASK else veil.over(json.dumps(value, ensure_ascii=False))
