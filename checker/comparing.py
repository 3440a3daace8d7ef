"""Says how what was found differs from what a check expects."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from jmespath.exceptions import JMESPathError
from pydantic import JsonValue

from checker.masking import Document
from checker.verdicts import Message, say
from labs.matchers import Mismatch, is_matcher, match, search
from labs.templates import as_text

MAX_LISTED = 3
_LAST_KEY = re.compile(r'(?:(.+)\.)?(?:"([^"]+)"|([^."]+))')


def show(value: JsonValue) -> str:
    return json.dumps(value, ensure_ascii=False)[:100_000]


def listing(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    return ", ".join([f"`{name}`" for name in unique[:5]] + ["…"] * (len(unique) > 5))


def nearest(name: str, others: Iterable[str]) -> str | None:
    by_case = {other.lower(): other for other in others if other != name and len(other) < 200}
    near = get_close_matches(name.lower(), list(by_case)[:1000], n=1, cutoff=0.7)
    return by_case[near[0]] if near else None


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
            messages.append(say("value.sensitive", path=query))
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
    path, expected, found = mismatch.path, mismatch.expected, mismatch.found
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
    return say(f"value.{rule}", path=path, expected=wanted, found=show(found))


def _slip(mismatch: Mismatch, document: JsonValue) -> list[Message]:
    expected, found = mismatch.expected, mismatch.found
    if mismatch.rule == "equals" and isinstance(expected, str) and isinstance(found, str):
        if expected.casefold() == found.casefold():
            return [say("slip.case")]
        if expected.split() == found.split():
            return [say("slip.spaces")]
    if found is not None or not (parts := _LAST_KEY.fullmatch(mismatch.path)):
        return []
    try:
        parent = search(parts[1], document) if parts[1] else document
    except JMESPathError:
        return []
    key = parts[2] or parts[3]
    if not isinstance(parent, dict) or key in parent or not (near := nearest(key, parent)):
        return []
    slip = "slip.name_case" if near.lower() == key.lower() else "slip.name"
    return [say(slip, near=near, name=key)]
