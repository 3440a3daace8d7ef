"""Says how what was found differs from what a check expects."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

from jmespath.exceptions import JMESPathError
from pydantic import JsonValue

from checker.catalogue import CATALOGUE
from checker.masking import Document
from checker.verdicts import Message, say
from labs.matchers import Mismatch, is_matcher, match, search
from labs.templates import as_text

MAX_LISTED = 3
_KEY = re.compile(r'(?:^|\.)(?:"([^"]+)"|(\w+))(?:\[\d+\])*')
_SERIAL = re.compile(r"\d+|(?<=[_-])[a-z](?![a-z])")
"""What tells apart the members of a series, such as `web1` and `web2`, or `zone_a` and `zone_b`."""


def show(value: JsonValue) -> str:
    return json.dumps(value, ensure_ascii=False)[:100_000]


def shown_query(query: str) -> str:
    """Without JMESPath's backticks, which in a message would end the code."""
    return re.sub(r'`"([^`]*)"`', r"'\1'", query).replace("`", "")


def listing(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    return ", ".join([f"`{name}`" for name in unique[:5]] + ["…"] * (len(unique) > 5))


def misspelling(name: str, others: Iterable[str]) -> str | None:
    """The one of `others` that is `name` with a slip of the hand, and not just another name."""
    wanted = name.lower()
    allowed = min(2, (len(name) + 1) // 3)
    alike = [o for o in others if o != name and len(o) < 200 and abs(len(o) - len(name)) <= allowed]
    slips = {other: _slips(wanted, other.lower()) for other in alike[:1000]}
    for other in sorted(slips, key=slips.__getitem__):
        sibling = slips[other] and _SERIAL.sub("#", wanted) == _SERIAL.sub("#", other.lower())
        if slips[other] <= allowed and not sibling:
            return other
    return None


def misnamed(near: str, name: str) -> Message:
    slip = "slip.name_case" if near.lower() == name.lower() else "slip.name"
    return say(slip, near=near, name=name)


def _slips(one: str, other: str) -> int:
    steps = SequenceMatcher(None, one, other).get_opcodes()
    edits = sum(max(i2 - i1, j2 - j1) for step, i1, i2, j1, j2 in steps if step != "equal")
    swapped = edits == 2 and sorted(one) == sorted(other)
    return edits - swapped


def differences(expect: Mapping[str, JsonValue], document: Document) -> list[Message]:
    """What stands between `document` and `expect`, with any likely slip. Empty if it holds."""
    wrong = [
        (query, mismatch)
        for query, wanted in expect.items()
        if (mismatch := match(wanted, search(query, document.values), query))
    ]
    masked = document.masked() if wrong else None
    messages = []
    for query, mismatch in wrong[:MAX_LISTED]:
        # If masking changes the mismatch, then it was about something sensitive.
        if match(expect[query], search(query, masked), query) != mismatch:
            messages.append(say("value.sensitive", path=shown_query(query)))
        else:
            messages += [_describe(mismatch), *_slip(mismatch, masked)]
    return messages


def difference(name: str, expected: JsonValue, found: JsonValue) -> list[Message]:
    """For a lone value, such as an exit code. An `expected` of None asks for nothing."""
    return [] if expected is None else differences({name: expected}, Document({name: found}))


def text_difference(name: str, expected: JsonValue, data: bytes) -> list[Message]:
    """For text as an editor or a program leaves it: line ends and a last newline don't count."""
    text = data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    messages = difference(name, expected, text.rstrip("\n"))
    if isinstance(expected, str):
        return difference(name, expected.rstrip("\n"), text.rstrip("\n"))
    negative = is_matcher(expected) and "not" in expected
    return messages if messages and (negative or match(expected, text)) else []


def recall(
    remember: Mapping[str, str], document: Document
) -> tuple[dict[str, JsonValue], list[Message]]:
    """The values to remember, and a message for each that is not there."""
    values = {name: search(query, document.values) for name, query in remember.items()}
    missing = [remember[name] for name, value in values.items() if value is None]
    return values, differences({query: {"exists": True} for query in missing}, document)


def _describe(mismatch: Mismatch) -> Message:
    path, expected, found = shown_query(mismatch.path), mismatch.expected, mismatch.found
    rule: str = mismatch.rule
    if rule == "length":
        sized = [] if found is None else found
        if isinstance(sized, str | list | dict):
            return _describe(match(expected, len(sized), f"length({path})") or mismatch)
    if rule == "not" and is_matcher(expected) and len(expected) == 1:
        [(inner, operand)] = expected.items()
        if inner in ("contains", "matches", "one_of", "equals"):
            rule, expected = "not" if inner == "equals" else f"not_{inner}", operand
    if rule == "exists" and expected:
        return say("value.missing", path=path)
    if rule == "exists" or (rule == "equals" and expected is None):
        return say("value.unwanted", path=path, found=show(found))
    if rule == "equals" and found is None:
        return say("value.unset", path=path, expected=show(expected))
    # A lesson's scalars are text until they meet a value, and a quoted "3" would mislead.
    bare = isinstance(found, int | float) or rule in ("at_least", "at_most")
    wanted = as_text(expected) if bare else show(expected)
    if rule.endswith("matches"):
        wanted = f"`{as_text(expected)}`"
    if found is None and f"value.{rule}.unset" in CATALOGUE:
        return say(f"value.{rule}.unset", path=path, expected=wanted)
    return say(f"value.{rule}", path=path, expected=wanted, found=show(found))


def _slip(mismatch: Mismatch, document: JsonValue) -> list[Message]:
    expected, found = mismatch.expected, mismatch.found
    if mismatch.rule == "equals" and isinstance(expected, str) and isinstance(found, str):
        if expected.casefold() == found.casefold():
            return [say("slip.case")]
        if expected.split() == found.split():
            return [say("slip.spaces")]
    return _misspelt_key(mismatch.path, document) if found is None else []


def _misspelt_key(path: str, document: JsonValue) -> list[Message]:
    """Follow `path` while it is plain, up to the first key that is not there."""
    at, parent = 0, document
    while (step := _KEY.match(path, at)) and isinstance(parent, dict):
        key, at = step[1] or step[2], step.end()
        if key not in parent:
            near = misspelling(key, parent)
            return [misnamed(near, key)] if near else []
        try:
            parent = search(path[:at], document)
        except JMESPathError:
            break
    return []
