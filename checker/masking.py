"""Keeps sensitive values out of messages: by where they stand, and then by what they are."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from pydantic import JsonValue

from checker.verdicts import Message

MASK = "(sensitive value)"
MAX_SHOWN = 500
MAX_SECRETS = 2000

Path = tuple[str | int, ...]

_SECRET_NAME = re.compile(
    r"(password|passphrase|secret|secret_?(string|binary)|(secret|access|api)_?key|token"
    r"|private_?key(_pem|_openssh)?|credentials?)$",
    re.IGNORECASE,
)
_QUOTING = frozenset({"found", "expected", "summary", "detail", "output"})
"""The placeholders that can hold a value, as opposed to a name."""


@dataclass(frozen=True)
class Document:
    """Values that `expect` looks into, and the places in them that the engine calls sensitive."""

    values: JsonValue
    sensitive: frozenset[Path] = frozenset()

    def masked(self) -> JsonValue:
        return self._mask(self.values, (), [])

    def secrets(self) -> list[str]:
        found: list[str] = []
        self._mask(self.values, (), found)
        return found

    def _mask(self, value: JsonValue, path: Path, found: list[str]) -> JsonValue:
        # AWS's answers and the configuration mark nothing, so a telling name counts as well.
        named = path and isinstance(value, str) and _SECRET_NAME.search(str(path[-1]))
        if value not in (None, "") and (named or path in self.sensitive):
            found += strings(value)
            return MASK
        if isinstance(value, dict):
            return {key: self._mask(item, (*path, key), found) for key, item in value.items()}
        if isinstance(value, list):
            return [self._mask(item, (*path, at), found) for at, item in enumerate(value)]
        return value


def marked(marks: JsonValue, path: Path = ()) -> Iterator[Path]:
    """Where a structure such as a plan's `after_sensitive` holds `true`."""
    if marks is True:
        yield path
    elif isinstance(marks, dict | list):
        for key, item in marks.items() if isinstance(marks, dict) else enumerate(marks):
            yield from marked(item, (*path, key))


def strings(value: JsonValue) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)
    elif value not in (None, "") and not isinstance(value, bool):
        yield str(value)


def quotes_values(message: Message) -> bool:
    return not _QUOTING.isdisjoint(message.values)


def redact(message: Message, secrets: Collection[str]) -> Message:
    """Mask each secret wherever it was copied to, and only then cut long values short."""
    values, veil = dict(message.values), Veil(secrets)
    for name, value in values.items():
        if not isinstance(value, str):
            continue
        if name in _QUOTING:
            value = veil.over(value)
        value = value if len(value) <= MAX_SHOWN else f"{value[:MAX_SHOWN]}…"
        values[name] = re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "\ufffd", value)
    return Message(id=message.id, values=values)


def _escaped(secret: str) -> list[str]:
    """As it stands in JSON, or in JSON within JSON, whichever program wrote that."""

    def ways(text: str) -> set[str]:
        plain = json.dumps(text, ensure_ascii=False)[1:-1]
        by_engine = re.sub("[<>&\u2028\u2029]", lambda char: f"\\u{ord(char[0]):04x}", plain)
        return {plain, by_engine, json.dumps(text)[1:-1]}

    once = ways(secret)
    return sorted(once.union(*map(ways, once)), key=len, reverse=True)


class Veil:
    """Masks secrets in any text that they were copied to."""

    def __init__(self, secrets: Collection[str]) -> None:
        self._opaque = len(secrets) > MAX_SECRETS
        self._forms: dict[str, None] = {}
        for secret in () if self._opaque else sorted(secrets, key=len, reverse=True):
            quoted = json.dumps(secret, ensure_ascii=False)
            # A very short one is masked only in quotes, or it would take ordinary words with it.
            parts = (*_escaped(secret), secret, " ".join(secret.split())) if len(secret) > 3 else ()
            self._forms |= dict.fromkeys(filter(None, (quoted, *parts)))

    def over(self, text: str) -> str:
        if self._opaque:
            return MASK
        for form in self._forms:
            text = text.replace(form, MASK)
        return text
