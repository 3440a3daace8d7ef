"""The engine's state, read from its own file format."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue

from checker.evidence.sensitive import DATA_SOURCES
from checker.masking import Document, Path

_DYNAMIC = {
    "terraform_data": ("input", "output", "triggers_replace"),
    "terraform_remote_state": ("config", "defaults", "outputs"),
}
"""Attributes of any type, which the file wraps as `{"value": ..., "type": ...}`."""
_Name = Annotated[str, Field(max_length=4096)]


class _Step(BaseModel):
    value: JsonValue

    @property
    def key(self) -> str | int:
        key = self.value.get("value") if isinstance(self.value, dict) else self.value
        return key if isinstance(key, int) else str(key)


class _Object(BaseModel):
    index_key: int | _Name | None = None
    status: str = ""
    deposed: str = ""
    attributes: dict[str, JsonValue] = {}
    sensitive_attributes: list[list[_Step]] | None = None


class _Resource(BaseModel):
    module: _Name = ""
    mode: Literal["managed", "data"]
    type: _Name
    name: _Name
    instances: list[_Object] = []


class _Output(BaseModel):
    value: JsonValue = None
    sensitive: bool = False


@dataclass(frozen=True)
class Instance:
    address: str
    managed: bool
    tainted: bool
    document: Document


class State(BaseModel):
    """`model_validate_json` refuses what is damaged or nested past 200 levels."""

    version: Literal[4]
    lineage: str = ""
    serial: int = 0
    outputs: dict[str, _Output] = {}
    resources: list[_Resource] = []

    @cached_property
    def instances(self) -> list[Instance]:
        return [
            _instance(resource, stored)
            for resource in self.resources
            for stored in resource.instances
            if not stored.deposed
        ]

    @property
    def output_values(self) -> Document:
        return Document(
            {name: output.value for name, output in self.outputs.items()},
            frozenset((name,) for name, output in self.outputs.items() if output.sensitive),
        )

    def documents(self) -> Iterator[Document]:
        yield self.output_values
        yield from (instance.document for instance in self.instances)


EMPTY = State(version=4)


def attributes(type: str, values: JsonValue, sensitive: frozenset[Path]) -> Document:
    """A resource as checks see it: `tags` holds the provider's `default_tags` too."""
    if isinstance(values, dict) and isinstance(inherited := values.get("tags_all"), dict):
        own = values.get("tags")
        values = values | {"tags": inherited | (own if isinstance(own, dict) else {})}
    # The engine copies these without their marks.
    copies = {"tags": "tags_all"} | ({"input": "output"} if type == "terraform_data" else {})
    copied = {(copies[str(path[0])], *path[1:]) for path in sensitive if path and path[0] in copies}
    return Document(values, sensitive | copied)


def _instance(resource: _Resource, stored: _Object) -> Instance:
    managed = resource.mode == "managed"
    parts = resource.module, "" if managed else "data", resource.type, resource.name
    address = ".".join(filter(None, parts))
    if stored.index_key is not None:
        address += f"[{json.dumps(stored.index_key, ensure_ascii=False)}]"
    values = dict(stored.attributes)
    for name in _DYNAMIC.get(resource.type, ()):
        if isinstance(wrapped := values.get(name), dict):
            values[name] = wrapped.get("value")
    paths = frozenset(tuple(s.key for s in path) for path in stored.sensitive_attributes or ())
    if not managed:
        paths |= {(name,) for name in DATA_SOURCES.get(resource.type, ())}
    document = attributes(resource.type, values, paths)
    return Instance(address, managed, stored.status == "tainted", document)
