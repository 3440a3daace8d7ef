"""The small types of the lesson format, each with the ways that an author may write it."""

import re
import shlex
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import jmespath
from jmespath.exceptions import JMESPathError
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    JsonValue,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import PydanticCustomError

from labs import addresses, durations, matchers
from labs.errors import suggestion
from labs.templates import NAME, PLACEHOLDER

T = TypeVar("T")
LANGUAGE = r"[a-z]{2,3}(-\w{2,8})*"
ID = r"\w[\w.-]{0,99}"


class Part(BaseModel):
    """A frozen piece of a lesson."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @classmethod
    def written_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def from_shorthand(cls, written: Any) -> Any:
        return written

    @model_validator(mode="before")
    @classmethod
    def _as_written(cls, written: Any) -> Any:
        written = cls.from_shorthand({} if written is None else written)
        if not isinstance(written, dict):
            return written
        known = cls.written_keys()
        offered = [key for key in known if key != "kind" or key not in written]
        # A known key with no value is as good as left out. An unknown one carries its own fix.
        return {
            key: value if key in known else suggestion(key, offered)
            for key, value in written.items()
            if value is not None or key not in known
        }


def problem_at(key: str | int, message: str) -> PydanticCustomError:
    """An error that the loader reports on the line of `key`."""
    return PydanticCustomError("at_key", "{message}", {"key": key, "message": message})


def written_as(form: str) -> WithJsonSchema:
    """Names the entry of `labs.schema.FORMS` that says what an editor should accept."""
    return WithJsonSchema({"form": form})


def listed(written: Any) -> Any:
    return written if isinstance(written, list | tuple) else [written]


Many = Annotated[tuple[T, ...], BeforeValidator(listed)]
"""A list, or its one item alone."""


def shaped(pattern: str, rule: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"'{text}' can't be used here. {rule}")
        return text

    return AfterValidator(check)


def _stand_in(parse: Callable[[str], object], value: str) -> AfterValidator:
    """Validate text whose `{{ names }}` have no values yet."""

    def check(text: str) -> str:
        parse(PLACEHOLDER.sub(value, text))
        return text

    return AfterValidator(check)


def _jmespath(text: str) -> None:
    try:
        pending = [jmespath.compile(text).parsed]
    except (JMESPathError, RecursionError):
        raise ValueError(
            f"'{text}' is not valid JMESPath. Put a name that holds '-', ':' or a space in "
            'double quotes, as in tags."cost-centre", and a value in single quotes.'
        ) from None
    for node in pending:
        pending += [child for child in node["children"] if isinstance(child, dict)]
        if node["type"] == "function_expression":
            name, table = node["value"], matchers.QueryFunctions.FUNCTION_TABLE
            if name not in table:
                raise ValueError(f"JMESPath has no function '{name}'. {suggestion(name, table)}")


def inside_workdir(path: str) -> str:
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if not parts or ".." in parts or path.startswith(("/", "~")) or "\0" in path:
        raise ValueError(
            f"'{path}' is not a path inside the workdir. Write it like modules/a/main.tf."
        )
    return "/".join(parts)


def _seconds_by_default(written: Any) -> Any:
    bare = isinstance(written, str) and re.fullmatch(r"\d+(\.\d+)?", written)
    return durations.seconds(f"{written}s" if bare else written)


def _size(written: Any) -> int:
    try:
        size = int(TypeAdapter(ByteSize).validate_python(written))
    except ValidationError:
        size = 0
    if size < 256_000_000:
        raise ValueError(f"'{written}' is not a size of 256MiB or more. Write it like 1GiB.")
    return size


def words(written: Any) -> Any:
    """A command line's words, with each `{{ name }}` kept whole."""
    if not isinstance(written, str):
        return written
    try:
        return shlex.split(PLACEHOLDER.sub(r"{{\1}}", written))
    except ValueError:
        raise ValueError(f"A quote in '{written}' is never closed. Close it.") from None


def _number(expected: JsonValue) -> JsonValue:
    if isinstance(expected, list):
        return {"one_of": expected}
    if isinstance(expected, str) and not PLACEHOLDER.search(expected):
        if not expected.isdecimal():
            raise ValueError(f"'{expected}' is not a whole number. Write one, or a matcher.")
        return int(expected)
    return expected


Id = Annotated[str, shaped(ID, "Use letters, digits, '-' and '_'.")]
Name = Annotated[str, shaped(NAME, "Start with a letter; use letters, digits, '_' and '-'.")]
Line = Annotated[str, AfterValidator(str.strip), Field(min_length=1)]
InnerPath = Annotated[str, AfterValidator(inside_workdir)]
Language = Annotated[
    str,
    BeforeValidator(lambda tag: tag[:2].lower() + tag[2:] if isinstance(tag, str) else tag),
    shaped(LANGUAGE, "Write it like en or pt-BR."),
]
Duration = Annotated[
    float,
    Field(gt=0, allow_inf_nan=False),
    BeforeValidator(durations.seconds),
    written_as("duration"),
]
"""Seconds, written with a unit."""
Seconds = Annotated[
    float, Field(gt=0, le=600), BeforeValidator(_seconds_by_default), written_as("duration")
]
Size = Annotated[int, BeforeValidator(_size), written_as("size")]
Words = Annotated[tuple[str, ...], BeforeValidator(words)]
Address = Annotated[str, _stand_in(addresses.parse, "0")]
Query = Annotated[str, _stand_in(_jmespath, "name")]
Expected = Annotated[JsonValue, AfterValidator(matchers.validated), written_as("expected")]
"""A literal or a matcher, for `matchers.match`."""
ExpectedNumber = Annotated[Expected, AfterValidator(_number)]
"""An int, or a matcher."""
Expect = dict[Query, Expected]
Remember = dict[Name, Query]
