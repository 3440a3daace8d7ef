"""Configuration files as one document in the shape of `.tf.json`, whichever syntax they use."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from labs.quoting import hcl_contexts

MAX_SOURCE = 256 * 1024
MAX_DEPTH = 100

_SPELT = re.compile(r"Ux([0-9a-f]{2,5})xU")
_BLOCK = "__is_block__"
_LABELS = {"resource": 2, "data": 2, "ephemeral": 2} | dict.fromkeys(
    ("variable", "output", "module", "provider", "check"), 1
)
_NESTED_LABELS = frozenset({"dynamic", "provisioner", "backend"})
_LISTED = frozenset({"moved", "import", "removed"})
_MERGED = frozenset({"locals", "terraform", "required_providers"})
_UNQUOTED = frozenset(
    {"depends_on", "provider", "providers", "ignore_changes", "replace_triggered_by"}
)
"""Arguments that `.tf.json` writes without `${}`."""

Body = dict[str, Any]


class Unreadable(Exception):
    """A file does not parse. The arguments are its name, and the line or 0."""


def parse(name: str, data: bytes) -> Body:
    """Raises Unreadable."""
    import hcl2
    from lark.exceptions import LarkError

    options = hcl2.SerializationOptions(
        with_comments=False,
        strip_string_quotes=True,
        preserve_heredocs=False,
        preserve_scientific_notation=False,
    )
    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n")
        if name.endswith(".json"):
            body = json.loads(text)
        else:
            body = hcl2.loads(_plain(f"{text}\n"), serialization_options=options)
            if not text.isascii():
                body = json.loads(_SPELT.sub(lambda code: chr(int(code[1], 16)), json.dumps(body)))
        if isinstance(body, dict) and _is_shallow(body):
            return body
    except (LarkError, ValueError, RuntimeError) as error:
        raise Unreadable(name, getattr(error, "line", getattr(error, "lineno", 0))) from None
    raise Unreadable(name, 0)


def configuration(files: Mapping[str, bytes]) -> Body:
    """A block that appears once is a map, and one that is repeated is a list. Raises Unreadable."""
    document: Body = {}
    overrides = [name for name in files if re.search(r"(^|_)override\.(tf|tofu)(\.json)?$", name)]
    for name in [name for name in files if name not in overrides] + overrides:
        for kind, written in parse(name, files[name]).items():
            for labels, raw in _blocks(written, _LABELS.get(kind, 0)) if kind != "//" else ():
                body = _body(raw, kind, name.endswith(".json"))
                _add(document, (kind, *labels), body, name in overrides)
    return document


def _plain(text: str) -> str:
    """The parser takes neither a name outside ASCII, nor a `/* */` in every place."""
    if "/*" in text:
        pairs = zip(text, hcl_contexts(text), strict=False)
        text = "".join(" " if at == "verbatim" and char != "\n" else char for char, at in pairs)
    return re.sub(
        r"[^\x00-\x7f]", lambda c: f"Ux{ord(c[0]):x}xU" if f"a{c[0]}".isidentifier() else c[0], text
    )


def _is_shallow(body: Body) -> bool:
    level: list[Any] = [body]
    for _ in range(MAX_DEPTH):
        holders = [item for item in level if isinstance(item, dict | list)]
        level = [v for item in holders for v in (item.values() if isinstance(item, dict) else item)]
    return not level


def _blocks(written: Any, labels: int) -> Iterator[tuple[tuple[str, ...], Body]]:
    for item in written if isinstance(written, list) else [written]:
        if isinstance(item, dict) and not labels:
            yield (), item
        elif isinstance(item, dict):
            for label, inner in item.items():
                yield from (((label, *rest), body) for rest, body in _blocks(inner, labels - 1))


def _body(raw: Body, kind: str, from_json: bool) -> Body:
    body: Body = {}
    for key, value in raw.items():
        if key in (_BLOCK, "//"):
            continue
        if _holds_blocks(kind, key, value, from_json):
            for labels, inner in _blocks(value, key in _NESTED_LABELS):
                _add(body, (key, *labels), _body(inner, key, from_json), override=False)
        elif kind != "locals" and (key in _UNQUOTED or _is_address_or_type(kind, key)):
            body[key] = _unquoted(value)
        else:
            body[key] = value
    return body


def _holds_blocks(kind: str, key: str, value: Any, from_json: bool) -> bool:
    items = value if isinstance(value, list) else [value]
    if not items or not all(isinstance(item, dict) for item in items):
        return False
    if not from_json:
        return isinstance(value, list) and (_BLOCK in items[0] or key in _NESTED_LABELS)
    # JSON writes a block just as it does a map, so only the place can tell them apart.
    plain = kind in ("locals", "module", "required_providers")
    return not plain and key not in ("default", "value", "input", "for_each", "tags")


def _is_address_or_type(kind: str, key: str) -> bool:
    return (kind, key) == ("variable", "type") or (kind in _LISTED and key in ("from", "to"))


def _unquoted(value: Any) -> Any:
    if isinstance(value, list):
        return [_unquoted(item) for item in value]
    if isinstance(value, dict):
        return {_unquoted(key): _unquoted(item) for key, item in value.items()}
    whole = isinstance(value, str) and value.startswith("${") and value.endswith("}")
    return value[2:-1] if whole else value


def _add(document: Body, path: tuple[str, ...], body: Body, override: bool) -> None:
    *parents, name = path
    for parent in parents:
        if not isinstance(document.get(parent), dict):
            document[parent] = {}
        document = document[parent]
    there = document.get(name)
    if there is None:
        document[name] = [body] if not parents and name in _LISTED else body
    elif isinstance(there, list):
        there.append(body)
    elif isinstance(there, dict) and (override or path[0] in _MERGED):
        for key, value in body.items():
            deep = key in ("required_providers", "lifecycle") and isinstance(there.get(key), dict)
            there[key] = there[key] | value if deep and isinstance(value, dict) else value
    else:
        document[name] = [there, body]
