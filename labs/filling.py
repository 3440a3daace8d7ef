"""Puts remembered values into a check, each quoted for the key that holds it."""

from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from labs import aws
from labs.checks import BaseCheck, CloudCheck, QuizCheck
from labs.fields import Part
from labs.files import fill_files
from labs.matchers import fill_expected
from labs.templates import (
    Values,
    as_text,
    fill_json,
    fill_query,
    fill_shell,
    fill_text,
    substitute,
)

C = TypeVar("C", bound=BaseCheck)
P = TypeVar("P", bound=Part)


def fill_check(check: C, values: Values) -> C:
    """Raises UndefinedName. A `cloud` check's parameters get the types that AWS asks for.

    A group's members are left alone, as one may remember a value for the next. So are `message`
    and a quiz's question and options, which are Markdown.
    """
    filled = _fill_part(check, values)
    if isinstance(filled, CloudCheck):
        typed = aws.typed_parameters(filled.call, filled.parameters)
        return filled.model_copy(update={"parameters": typed})
    return filled


def _fill_part(part: P, values: Values) -> P:
    update = {name: _fill(part, name, value, values) for name, value in part if value is not None}
    return part.model_copy(update=update)


def _fill(part: Part, name: str, value: Any, values: Values) -> Any:
    match name:
        case "parameters" if isinstance(part, CloudCheck):
            return fill_expected(value, values, literal=True)
        case "expect" | "parameters":
            return _fill_expect(value, values)
        case "remember":
            return {key: fill_query(query, values) for key, query in value.items()}
        case "after":
            return {fill_json(k, values): _fill_expect(v, values) for k, v in value.items()}
        case "changes" | "forces_replacement" | "unknown" | "drift" if isinstance(value, dict):
            return {fill_json(address, values): item for address, item in value.items()}
        case "resource":
            return fill_json(value, values)
        case "totals":
            return {key: fill_expected(total, values) for key, total in value.items()}
        case "count" | "exit_code" | "error" | "content" | "status" | "body" | "stdout":
            return fill_expected(value, values)
        case "dir" | "file" | "path" | "region" | "container" | "image" | "network" | "volume":
            return fill_text(value, values)
        case "args" | "command":
            return tuple(fill_text(word, values) for word in value)
        case "answer" if isinstance(part, QuizCheck) and not part.options:
            return tuple(fill_text(answer, values) for answer in value)
        case "made" | "not_made":
            return tuple(_fill_part(pattern, values) for pattern in value)
        case "url":
            return substitute(
                value, values, lambda v, at: quote(as_text(v), "/:") if at else as_text(v)
            )
        case "run":
            return fill_shell(value, values)
        case "files":
            return fill_files(value, values)
    return value


def _fill_expect(expect: Mapping[str, Any], values: Values) -> dict[str, Any]:
    return {fill_query(key, values): fill_expected(item, values) for key, item in expect.items()}
