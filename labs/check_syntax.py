"""The ways in which an author may write a check and its keys, each read into one form."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, JsonValue

from labs.errors import suggestion
from labs.fields import Expected, Words, problem_at, shaped
from labs.matchers import boolean

CallName = Annotated[
    str,
    BeforeValidator(lambda name: name.replace(":", ".") if isinstance(name, str) else name),
    shaped(r"\*|[a-z0-9*-]+\.[\w*-]+", "Write service.Operation, such as s3.CreateBucket."),
]


def _error_code(expected: JsonValue) -> JsonValue:
    wanted = boolean(expected)
    return expected if wanted is None else {"exists": True} if wanted else None


def _diagnostics(expected: JsonValue) -> JsonValue:
    if (wanted := boolean(expected)) is not None:
        return {"matches": r"\S"} if wanted else None
    return {"contains": expected} if isinstance(expected, str | list) else expected


def _without_program(command: tuple[str, ...]) -> tuple[str, ...]:
    rest = command[1:] if command[:1] in (("terraform",), ("tofu",)) else command
    if not rest:
        raise ValueError("The command has no subcommand. Write it like 'plan -detailed-exitcode'.")
    return rest


ErrorCode = Annotated[Expected, AfterValidator(_error_code)]
"""A matcher for an AWS error code. `true` is any, and `false` none."""
Diagnostics = Annotated[Expected, AfterValidator(_diagnostics)]
"""A matcher for the engine's error text. Plain text is read as `contains`."""
Command = Annotated[Words, AfterValidator(_without_program)]


def tagged(written: Any, models: Mapping[str, Any], shared: Collection[str]) -> Any:
    """Turn `{state: {...}, message: ...}` into `{kind: state, ..., message: ...}`.

    `models` are those of each kind, and `shared` the keys that they all take.
    """
    if isinstance(written, str):
        written = {written: None}
    if not isinstance(written, dict) or "kind" in written:
        return written
    kinds = [key for key in written if key in models]
    if not kinds:
        name = next((key for key in written if key not in shared), "")
        cause = f"There is no check called '{name}'." if name else "This check has no kind."
        raise problem_at(name, f"{cause} {suggestion(name, models)}")
    kind, *others = kinds
    if others := [other for other in others if other not in models[kind].model_fields]:
        raise problem_at(others[0], f"'{others[0]}' is a second check. Start its line with '- '.")
    body, shorthand = written[kind], models[kind].shorthand
    if body is None or (not shorthand and boolean(body)):
        body = {}
    elif shorthand and not isinstance(body, dict):
        body = {shorthand: body}
    if not isinstance(body, dict):
        keys = [key for key in models[kind].written_keys() if key != "kind"]
        raise problem_at(kind, f"'{kind}' takes a map. Its keys are: {', '.join(keys)}.")
    beside = {key: value for key, value in written.items() if key != kind}
    if twice := sorted(beside.keys() & body.keys()):
        raise problem_at(twice[0], f"'{twice[0]}' is given twice. Remove one.")
    return body | beside | {"kind": kind}
