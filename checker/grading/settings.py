"""Takes out the settings that tie a configuration to its author's own account and state."""

import json
import re
from collections.abc import Iterator
from typing import Any

from checker.grading.blocks import Item, Source
from labs.model import Lesson

_OF_PROVIDER = frozenset(
    {"profile", "access_key", "secret_key", "token", "assume_role", "assume_role_with_web_identity"}
    | {"shared_config_files", "shared_credentials_files", "shared_credentials_file", "endpoints"}
    | {"allowed_account_ids", "forbidden_account_ids", "http_proxy", "https_proxy"}
    | {"custom_ca_bundle"}
)
_OFFERED_BACKENDS = ("local", "s3")


def taught_by(lesson: Lesson) -> frozenset[str]:
    """The provider's settings and the backends that the lesson's own code or checks name."""
    steps = {"__all__": {"setup", "checks", "solution", "alternatives"}}
    parts: Any = {"files": True, "setup": True, "submission": {"run"}, "steps": steps}
    code = json.dumps(lesson.model_dump(include=parts)).replace("\\n", " ")
    settings = (n for n in _OF_PROVIDER if re.search(rf"\b{n} *[={{]|provider\S*\.{n}\b", code))
    backends = (n for n in _OFFERED_BACKENDS if re.search(rf"\bbackend\W{{1,6}}{n}\b", code))
    return frozenset((*settings, *backends))


def without_settings(path: str, text: str, taught: frozenset[str]) -> tuple[str, list[str]]:
    """The text, and the settings that were taken out. In HCL, every line keeps its number."""
    if not re.search("backend|cloud|provider", text):
        return text, []
    if path.endswith(".json"):
        return _of_json(text, taught)
    pieces, names, at = [], [], 0
    for item in _unwanted(Source(text), taught):
        # `null` leaves the neighbours' `=` in line, as `fmt` wants them.
        kept = text[at : item.start].rstrip(" \t") if item.is_block else text[at : item.body]
        pieces += [
            kept,
            " null" * (not item.is_block),
            "\n" * text.count("\n", item.body, item.end),
        ]
        names.append(item.words[0])
        at = item.end
    return "".join(pieces) + text[at:], names


def _unwanted(source: Source, taught: frozenset[str]) -> Iterator[Item]:
    for block in source.items():
        for item in source.items(block) if block.is_block else ():
            match (*block.words, *item.words):
                case ("terraform", "cloud") if item.is_block:
                    yield item
                case ("terraform", "backend", kind) if kind not in taught:
                    yield item
                case ("provider", "aws", name) if name in _OF_PROVIDER - taught:
                    yield item


def _of_json(text: str, taught: frozenset[str]) -> tuple[str, list[str]]:
    try:
        document = json.loads(text)
        names = []
        for block in _bodies(document, "terraform"):
            kinds = {kind for backend in _bodies(block, "backend") for kind in backend}
            unwanted = ("cloud", "backend") if kinds - taught else ("cloud",)
            names += [name for name in unwanted if block.pop(name, None) is not None]
        for providers in _bodies(document, "provider"):
            for block in _bodies(providers, "aws"):
                names += [n for n in sorted(_OF_PROVIDER - taught) if block.pop(n, None)]
        return json.dumps(document, indent=2) if names else text, names
    except (ValueError, RecursionError):
        return text, []


def _bodies(parent: Any, key: str) -> list[dict[str, Any]]:
    value = parent.get(key) if isinstance(parent, dict) else None
    return [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, dict)]
