"""Resource addresses, and patterns of them with `*`."""

import json
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache

_NAME = r"[\w*-]+"
_KEY = r"""\[\s*(\d+|\*|"(?:[^"\\]|\\.)*"|'[^']*'|[\w*-]+)\s*\]"""
_MODULE = re.compile(rf"module\.({_NAME})(?:{_KEY})?\.")
_RESOURCE = re.compile(rf"(data\.)?({_NAME})\.({_NAME})(?:{_KEY})?")

Key = int | str | None


@dataclass(frozen=True)
class Address:
    modules: tuple[tuple[str, Key], ...]
    data: bool
    type: str
    name: str
    key: Key


@lru_cache(maxsize=4096)
def parse(text: str) -> Address:
    """Raises ValueError. A bare `*`, or `module.name.*`, stands for every resource there."""
    modules, at = [], 0
    while module := _MODULE.match(text, at):
        modules.append((module[1], _key(module[2])))
        at = module.end()
    resource = _RESOURCE.fullmatch("*.*" if text[at:] == "*" else text[at:])
    if not resource or resource[2] in ("module", "resource"):
        raise ValueError(
            f"'{text}' is not a resource address. Write it like aws_s3_bucket.logs, "
            'aws_s3_bucket.* or module.site.aws_s3_bucket.logs["eu"].'
        )
    return Address(tuple(modules), bool(resource[1]), resource[2], resource[3], _key(resource[4]))


def is_pattern(text: str) -> bool:
    return "*" in text


def matches(pattern: str, address: str) -> bool:
    """Whether `pattern` covers the instance at `address`, as the engine prints it.

    An address with no key covers each instance of its resource or module, as `-target` does.
    One with a `*` also reaches into modules that it does not name.
    """
    wanted = parse(pattern)
    try:
        found = parse(address)
    except ValueError:
        return False
    if not is_pattern(pattern) and len(wanted.modules) != len(found.modules):
        return False
    # Each module that is named takes the next one that fits, so others may lie between.
    remaining = iter(found.modules)
    return (
        wanted.data == found.data
        and fnmatchcase(found.type, wanted.type)
        and _fits((wanted.name, wanted.key), (found.name, found.key))
        and all(any(_fits(module, other) for other in remaining) for module in wanted.modules)
    )


def _fits(wanted: tuple[str, Key], found: tuple[str, Key]) -> bool:
    (name, key), (found_name, found_key) = wanted, found
    if not fnmatchcase(found_name, name):
        return False
    if key is None or key == "*":
        return True
    if isinstance(key, str) and isinstance(found_key, str):
        return fnmatchcase(found_key, re.sub(r"[\[?]", r"[\g<0>]", key))
    return key == found_key


def _key(written: str | None) -> Key:
    if written is None:
        return None
    if written.startswith('"'):
        try:
            return str(json.loads(written, strict=False))
        except ValueError:
            return written[1:-1]
    return int(written) if written.isdecimal() else written.strip("'")
