"""Tells a check that forbids something from one that asks for nothing.

Both hold where no work is done, but a guard fails for a student who does the forbidden thing.
"""

import re
from collections.abc import Mapping

from pydantic import JsonValue

from labs.checks import (
    AllCheck,
    AnyCheck,
    CallsCheck,
    Check,
    CloudCheck,
    DockerCheck,
    FileCheck,
    HttpCheck,
    OutputCheck,
    ScriptCheck,
    StateCheck,
)
from labs.matchers import is_matcher, match, parts

_MANY = 10**4
_UNLIKE: tuple[tuple[JsonValue, JsonValue], ...] = (
    ("", "x" * _MANY),
    (0, _MANY),
    ([], [0] * _MANY),
)
"""Two values of a type that have nothing else in common."""
_REFUSES = re.compile(r"(?<!\S)(!|!=|-z|-l[et]|-eq 0|false|exit [1-9]\d*)(?![^\s;])")


def is_guard(check: Check) -> bool:
    match check:
        case CallsCheck():
            return bool(check.not_made)
        case FileCheck() | DockerCheck():
            return check.absent
        case StateCheck():
            return check.absent or (check.count is not None and bool(match(check.count, _MANY)))
        case CloudCheck():
            return check.error is not None or _narrows(check.expect)
        case OutputCheck():
            return _narrows(check.expect)
        case HttpCheck():
            return bool(match(check.status, 200))
        case ScriptCheck():
            asks = match(check.exit_code, 0) or (check.stdout is not None and _narrow(check.stdout))
            return bool(asks or _REFUSES.search(check.run))
        case AnyCheck() | AllCheck():
            return any(map(is_guard, check.checks))
    return False


def _narrows(expect: Mapping[str, JsonValue]) -> bool:
    return any(map(_narrow, expect.values()))


def _narrow(expected: JsonValue) -> bool:
    """False for such as `{exists: true}` and `{at_least: 0}`, which any value of a type meets."""
    if any(is_matcher(part) and "not" in part for part in parts(expected)):
        return True
    return all(match(expected, one) or match(expected, other) for one, other in _UNLIKE)
