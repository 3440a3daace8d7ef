"""Compares what a lesson expects with what was found.

An expected scalar is the text that the author typed. It is read as a string, a number or a
boolean according to the value that it meets, so `1.10` equals "1.10" and 1.1, but not "1.1".
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, TypeGuard, cast, get_args

import jmespath
from jmespath.exceptions import JMESPathTypeError
from jmespath.functions import Functions, signature
from pydantic import JsonValue

from labs.templates import PLACEHOLDER, Values, as_text, fill_regex, fill_text

Rule = Literal[
    "equals", "matches", "contains", "one_of", "at_least", "at_most", "length", "exists", "not"
]
RULES: tuple[Rule, ...] = get_args(Rule)
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")


@dataclass(frozen=True)
class Mismatch:
    rule: Rule
    expected: JsonValue
    """The rule's operand. For `exists` it is a bool."""
    found: JsonValue
    """None if there is nothing there. For `length`, the value and not its length."""
    path: str = ""
    """Where: the JMESPath of `expect`, then any keys inside a literal, as in `tags.Owner`."""


def is_matcher(expected: JsonValue) -> TypeGuard[dict[str, JsonValue]]:
    return isinstance(expected, dict) and bool(expected) and all(key in RULES for key in expected)


class QueryFunctions(Functions):
    @signature({"types": ["string"]})
    def _func_from_json(self, text: str) -> Any:
        """AWS and its provider hold a policy as text, laid out as whoever wrote it pleased."""
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return None


_OPTIONS = jmespath.Options(custom_functions=QueryFunctions())


def search(query: str, document: Any) -> JsonValue:
    """JMESPath, in which a function given the wrong type finds nothing."""
    try:
        return cast(JsonValue, jmespath.search(query, document, _OPTIONS))
    except (JMESPathTypeError, TypeError):
        return None


def mismatches(expect: Mapping[str, JsonValue], document: Any) -> list[Mismatch]:
    """One mismatch for each key of `expect` that does not hold."""
    results = (match(wanted, search(query, document), query) for query, wanted in expect.items())
    return [result for result in results if result]


def match(expected: JsonValue, found: JsonValue, path: str = "") -> Mismatch | None:
    """The first way in which `found` differs, or None."""
    if not is_matcher(expected):
        return _compare(expected, found, path, nested=True)
    for rule, operand in expected.items():
        if rule == "equals":
            if mismatch := _compare(operand, found, path, nested=False):
                return mismatch
        elif not _holds(rule, operand, found):
            shown = boolean(operand) if rule == "exists" else operand
            return Mismatch(cast(Rule, rule), shown, found, path)
    return None


def _compare(expected: JsonValue, found: JsonValue, path: str, nested: bool) -> Mismatch | None:
    """`nested` lets a list or map hold matchers, which under `equals` are plain data."""
    different = Mismatch("equals", expected, found, path)
    if isinstance(expected, dict):
        if not isinstance(found, dict):
            return different
        pairs = [(v, found.get(k), f"{path}.{k}" if path else k) for k, v in expected.items()]
        whole = all(key in expected or value is None for key, value in found.items())
    elif isinstance(expected, list):
        if not isinstance(found, list) or len(found) != len(expected):
            return different
        pairs = [(item, found[i], f"{path}[{i}]") for i, item in enumerate(expected)]
        whole = True
    else:
        return None if _same(expected, found) else different
    for pair in pairs:
        if mismatch := match(*pair) if nested else _compare(*pair, nested=False):
            return mismatch
    return None if whole else different


def _same(expected: JsonValue, found: JsonValue) -> bool:
    if expected is None or found is None:
        return expected is found
    if isinstance(found, bool):
        return boolean(expected) is found
    if isinstance(found, int | float):
        return _number(expected) is not None and _number(expected) == _number(found)
    return as_text(expected) == found


def _holds(rule: str, operand: Any, found: JsonValue) -> bool:
    match rule:
        case "matches":
            scalar = isinstance(found, str | int | float)
            return scalar and re.search(as_text(operand), as_text(found), re.MULTILINE) is not None
        case "contains":
            return _contains(operand, found)
        case "one_of":
            return any(match(choice, found) is None for choice in operand)
        case "at_least" | "at_most":
            number, bound = _number(found), _number(operand)
            if number is None or bound is None:
                return False
            return number >= bound if rule == "at_least" else number <= bound
        case "length":
            # Terraform writes an empty collection as null or as empty, by turns.
            sized = [] if found is None else found
            return isinstance(sized, str | list | dict) and match(operand, len(sized)) is None
        case "exists":
            return boolean(operand) is (found is not None)
    return match(operand, found) is not None


def _contains(part: JsonValue, found: JsonValue) -> bool:
    if isinstance(found, list) and any(_covers(part, item) for item in found):
        return True
    if isinstance(part, list):
        return isinstance(found, str | list | dict) and all(_contains(p, found) for p in part)
    if isinstance(found, dict):
        return _covers(part, found) if isinstance(part, dict) else as_text(part) in found
    return isinstance(found, str) and not isinstance(part, dict) and as_text(part) in found


def _covers(part: JsonValue, found: JsonValue) -> bool:
    """Like `match`, but a map may have more keys."""
    if isinstance(part, dict) and isinstance(found, dict) and not is_matcher(part):
        return all(_covers(value, found.get(key)) for key, value in part.items())
    return match(part, found) is None


def boolean(value: JsonValue) -> bool | None:
    return _BOOLEANS.get(as_text(value).lower())


def _number(value: JsonValue) -> Decimal | None:
    text = as_text(value)
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def validated(expected: JsonValue) -> JsonValue:
    """Return `expected`, or raise ValueError if a matcher in it makes no sense."""
    for part in parts(expected):
        if is_matcher(part):
            for rule, operand in part.items():
                _validate(rule, operand)
    return expected


def parts(expected: JsonValue) -> Iterator[JsonValue]:
    """`expected`, and each value within it that could be a matcher."""
    yield expected
    if isinstance(expected, dict):
        inner = [v for k, v in expected.items() if k != "equals" or not is_matcher(expected)]
    else:
        inner = expected if isinstance(expected, list) else []
    for value in inner:
        yield from parts(value)


def _validate(rule: str, operand: JsonValue) -> None:
    filled = PLACEHOLDER.sub("1", as_text(operand))
    numeric = rule in ("at_least", "at_most") or (rule == "length" and not is_matcher(operand))
    if rule == "matches":
        if operand is None or isinstance(operand, list | dict):
            raise ValueError("'matches' takes a regular expression. Put it in single quotes.")
        try:
            re.compile(filled)
        except (re.error, RecursionError, OverflowError) as error:
            raise ValueError(
                f"'{operand}' is not a regular expression: {error}. "
                "Mend it, or use 'contains' for plain text."
            ) from None
    elif rule == "one_of" and not (isinstance(operand, list) and operand):
        raise ValueError("'one_of' takes a list of choices. Write it like {one_of: [a, b]}.")
    elif rule == "exists" and boolean(operand) is None:
        raise ValueError(f"'exists' can't be '{as_text(operand)}'. Write true or false.")
    elif numeric and _number(filled) is None:
        raise ValueError(f"'{rule}' can't be '{as_text(operand)}'. Write a number.")


def fill_expected(expected: JsonValue, values: Values, literal: bool = False) -> JsonValue:
    """Put in each `{{ name }}`. A value is always data, even one that looks like a matcher."""
    if isinstance(expected, str):
        text, whole = fill_text(expected, values), PLACEHOLDER.fullmatch(expected)
        if not whole:
            return text
        value = values[whole[1]]
        return {"equals": value} if isinstance(value, list | dict) and not literal else value
    if isinstance(expected, list):
        return [fill_expected(item, values, literal) for item in expected]
    if not isinstance(expected, dict):
        return expected
    if literal or not is_matcher(expected):
        return {
            fill_text(k, values): fill_expected(v, values, literal) for k, v in expected.items()
        }
    return {
        rule: fill_regex(as_text(operand), values)
        if rule == "matches"
        else fill_expected(operand, values, literal=rule == "equals")
        for rule, operand in expected.items()
    }
