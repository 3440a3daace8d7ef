"""The JSON Schema of `lesson.yaml`: the model's own, widened to the ways that authors write."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from labs.checks import KINDS, BaseCheck
from labs.matchers import RULES
from labs.model import ATTACHED, Lesson
from labs.tracks import TrackFile
from labs.translations import TranslatedLesson

Schema = dict[str, Any]

SCALAR: Schema = {"type": ["string", "number", "boolean"]}
STRING: Schema = {"type": "string"}


def _map(properties: Schema, *required: str) -> Schema:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | {"required": list(required)}


_FROM_FILE = _map({"file": STRING}, "file")
_FILE = _map({"file": STRING, "text": STRING, "base64": STRING, "executable": {"type": "boolean"}})
_FILES = {"type": "object", "additionalProperties": {"anyOf": [SCALAR, _FILE, {"type": "null"}]}}
FORMS: dict[str, Schema] = {
    "prose": {"anyOf": [SCALAR, _FROM_FILE]},
    "script": {"anyOf": [SCALAR, _FROM_FILE, {"type": "array", "items": SCALAR}]},
    "files": {"anyOf": [STRING, _FILES]},
    "duration": {"type": ["string", "number"], "examples": ["90s", "45m", "1h30m"]},
    "size": {"type": ["string", "integer"], "examples": ["1GiB"]},
    "drift": {"type": ["boolean", "string", "array", "object"]},
    "expected": {"properties": {rule: {} for rule in RULES}},
}


class _AsWritten(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> Schema:
        return dict(SCALAR)

    def tuple_schema(self, schema: Any) -> Schema:
        listed = super().tuple_schema(schema)
        return {"anyOf": [listed, listed["items"]]}

    def tagged_union_schema(self, schema: Any) -> Schema:
        for choice in schema["choices"].values():
            self.generate_inner(choice)
        return {"form": "check"}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def _garbage_collect_definitions(self, schema: Any) -> None:
        """The kinds of check are referred to only later."""


def lesson_schema() -> Schema:
    schema = Lesson.model_json_schema(schema_generator=_AsWritten)
    parts = schema["$defs"]
    for key in "id", *ATTACHED:
        del schema["properties"][key]
    for name in "Article", "Image", "Translation":
        del parts[name]
    schema["required"].remove("id")
    parts["Step"]["required"].remove("id")
    for name in "Solution", "CallPattern":
        parts[name] = {"anyOf": [parts[name], STRING]}
    parts["check"] = _check(parts)
    return _published(schema)


def schema_of(file: str) -> Schema:
    """`file` is `lesson`, `translation` or `track`."""
    if file == "lesson":
        return lesson_schema()
    model = TrackFile if file == "track" else TranslatedLesson
    return _published(model.model_json_schema(schema_generator=_AsWritten))


def _published(schema: Schema) -> Schema:
    schema["$defs"] = schema.get("$defs", {}) | FORMS
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_linked(schema)}


def schema_text(file: str = "lesson") -> str:
    return json.dumps(schema_of(file), indent=2) + "\n"


def _check(parts: Schema) -> Schema:
    kinds = {}
    for kind, model in KINDS.items():
        body = parts.pop(model.__name__)
        del body["properties"]["kind"]
        lone = body["properties"][model.shorthand] if model.shorthand else {"enum": [None, True]}
        kinds[kind] = {"description": body["description"], "anyOf": [body, lone]}
    beside = {key: body["properties"][key] for key in BaseCheck.model_fields}
    one_kind = {"oneOf": [{"required": [kind]} for kind in KINDS]}
    return {"anyOf": [_map(kinds | beside) | one_kind, {"enum": ["validate", "fmt", "plan"]}]}


def _linked(schema: Any) -> Any:
    """Turn each named form into a reference, and drop defaults, which are in the model's units."""
    if isinstance(schema, list):
        return [_linked(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    left_out = ("form", "default", "propertyNames")
    linked = {key: _linked(value) for key, value in schema.items() if key not in left_out}
    return linked | ({"$ref": f"#/$defs/{schema['form']}"} if "form" in schema else {})
