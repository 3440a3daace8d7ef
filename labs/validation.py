"""Words pydantic's errors for an author, and finds what is still usable in an invalid lesson."""

from typing import Any

from pydantic_core import ErrorDetails

from labs.document import Node, Place
from labs.errors import suggestion

_WANTED = {
    "string_type": "text. If it holds ': ' or starts with '[' or '{', put it in quotes",
    "dict_type": "a map of keys and values",
    "model_type": "a map of keys and values",
    "model_attributes_type": "a map of keys and values",
    "tuple_type": "a list, each item starting with '- '",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "float_type": "a number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
}


def place_of(error: ErrorDetails) -> Place:
    place = tuple(part for part in error["loc"] if part != "[key]")
    return (*place, error["ctx"]["key"]) if error["type"] == "at_key" else place


def explain(error: ErrorDetails) -> str:
    key = next((part for part in reversed(place_of(error)) if isinstance(part, str)), "lesson")
    written = error["input"]
    match error["type"]:
        case "extra_forbidden":
            if ":" in key:
                return f"Unknown key '{key}'. Put a space after the colon."
            return f"Unknown key '{key}'. {written}"
        case "missing":
            return f"'{key}' is missing or empty. Add it."
        case "value_error":
            return str(error["ctx"]["error"])
        case "at_key":
            return error["msg"]
        case "literal_error":
            choices = error["ctx"]["expected"].split("'")[1::2]
            return f"'{written}' is not a choice here. {suggestion(str(written), choices)}"
        case "too_short" | "string_too_short":
            return f"'{key}' is empty. Fill it in."
        case "too_long":
            return f"'{key}' is past the limit of {error['ctx']['max_length']}. Split the lesson."
        case kind if kind in _WANTED:
            found = f" is '{written[:60]}', but" if isinstance(written, str) else ""
            return f"'{key}'{found} must be {_WANTED[kind]}."
    return f"'{key}' {error['msg'].removeprefix('Input ')}."


def salvage(root: Node, errors: list[ErrorDetails]) -> dict[str, Any]:
    """The lesson with a harmless stand-in for each invalid part, so the rest can be reviewed."""
    lesson: dict[str, Any] = root.data()
    for error in errors:
        match place_of(error):
            case ("steps", int(step), "checks" | "overtaken" as key, int(index), *_):
                checks = lesson["steps"][step][key]
                checks = lesson["steps"][step][key] = (
                    checks if isinstance(checks, list) else [checks]
                )
                names = {
                    name: "name"
                    for place, node in root.find(("steps", step, key, index))[1].walk()
                    if place[-1:] == ("remember",)
                    for name in node.children()
                }
                checks[index] = {"state": {"resource": "*", "remember": names}}
            case ("steps", int(step), str(key), *_):
                _stand_in(lesson["steps"][step], key)
            case (str(key), *_):
                _stand_in(lesson, key)
    return lesson


def _stand_in(part: dict[str, Any], key: str) -> None:
    part.pop(key, None)
    if key in ("title", "text"):
        part[key] = key
