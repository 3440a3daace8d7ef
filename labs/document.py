"""Reads YAML into a tree that knows its lines, and keeps each scalar as it was typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from labs import limits
from labs.errors import InvalidLesson, Problem
from labs.syntax import NO_BREAK_SPACE, explain

Place = tuple[str | int, ...]
"""Keys and indexes from the top of a lesson."""


@dataclass
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    line: int
    """Of its key, if it has one."""
    source: str = ""
    """A scalar as it stands in the file, from the start of `line`."""
    plain: bool = False
    """A scalar with no quotes, or a collection in brackets."""
    after: str = ""
    """What follows a scalar on its last line."""
    weight: int = 1
    size: int = 0
    depth: int = 0

    def data(self) -> Any:
        if isinstance(self.value, list):
            return [item.data() for item in self.value]
        if isinstance(self.value, dict):
            return {key: item.data() for key, item in self.value.items()}
        return self.value

    def children(self) -> "dict[str | int, Node]":
        if isinstance(self.value, list):
            return dict(enumerate(self.value))
        return dict(self.value.items()) if isinstance(self.value, dict) else {}

    def walk(self, place: Place = ()) -> Iterator[tuple[Place, "Node"]]:
        yield place, self
        for key, child in self.children().items():
            yield from child.walk((*place, key))

    def find(self, place: Sequence[str | int]) -> tuple[Place, "Node"]:
        """The nearest node, and its own place. Parts that a shorthand leaves out are skipped."""
        trail: list[tuple[Place, Node]] = [((), self)]
        for part in place:
            # A check's keys may stand beside its kind, in the list's item one level up.
            beside = isinstance(part, str) and any(isinstance(p, int) for p in trail[-1][0][-2:-1])
            for at, node in reversed(trail[-2:] if beside else trail[-1:]):
                if child := node.children().get(part):
                    trail.append(((*at, part), child))
                    break
        return trail[-1]


@dataclass
class Document:
    file: Path
    root: Node = field(default_factory=lambda: Node(None, 1))
    problems: list[Problem] = field(default_factory=list)
    """Those that did not stop the reading."""


def read_document(file: Path, content: bytes) -> Document:
    """Raises InvalidLesson if the YAML is malformed or past a limit."""
    document = Document(file)
    try:
        _Composer(document, content).compose()
    except yaml.YAMLError as error:
        raise InvalidLesson([*document.problems, Problem(file, *explain(error, content))]) from None
    return document


class _Composer:
    def __init__(self, document: Document, content: bytes) -> None:
        self._document = document
        self._events = yaml.parse(content, yaml.SafeLoader)
        self._anchors: dict[str, Node] = {}
        self._aliases = 0
        self._values = 0

    def compose(self) -> None:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, 1)
                if self._document.root.value is None:
                    self._document.root = node
                elif node.value is not None:
                    self._note(node.line, "A second YAML document starts here. Remove the '---'.")

    def _node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        self._values += 1
        if isinstance(event, yaml.AliasEvent):
            self._aliases += 1
            if event.anchor not in self._anchors:
                raise self._refusal(
                    line, f"YAML reads '*{event.anchor}' as an alias, and has no such anchor "
                    "before it. If it is text, put it in quotes."
                )  # fmt: skip
            node = self._anchors[event.anchor]
            self._values += node.weight
            self._within_limits(node, depth + node.depth)
            return node
        self._within_limits(Node(None, line), depth)
        if event.tag and event.tag not in ("tag:yaml.org,2002:str", "!"):
            self._note(line, f"YAML reads '{event.tag}' as a tag. If it is text, put it in quotes.")
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event)
        else:
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self._node(inner, depth + 1))
            mapping = isinstance(event, yaml.MappingStartEvent)
            node = Node(self._mapping(items, event.flow_style) if mapping else items, line)
            node.plain = bool(event.flow_style)
            node.weight += sum(item.weight for item in items)
            node.size = sum(item.size for item in items)
            node.depth = 1 + max((item.depth for item in items), default=0)
            self._within_limits(node, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any) -> Node:
        start, end, text = event.start_mark, event.end_mark, event.start_mark.buffer
        if re.search("[\ud800-\udfff]", event.value):
            raise self._refusal(start.line + 1, "A \\u escape names half a character. Type it.")
        plain = event.style is None and not event.tag
        return Node(
            None if plain and event.value in ("", "~", "null", "Null", "NULL") else event.value,
            start.line + 1,
            source=text[start.pointer : end.pointer],
            plain=plain,
            after=re.split("[\r\n\0]", text[end.pointer : end.pointer + 200])[0],
            size=len(event.value),
        )

    def _mapping(self, items: list[Node], flow: bool) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        own: dict[str, Node] = {}
        for key, value in zip(items[::2], items[1::2], strict=True):
            name = key.source if key.value is None else key.value
            if not isinstance(name, str):
                raise self._refusal(
                    key.line, "YAML reads '{{' at the start of a value as a map. "
                    'Put the value in quotes, as in "{{ name }}".'
                )  # fmt: skip
            if key.plain and name != name.strip():
                raise self._refusal(key.line, NO_BREAK_SPACE)
            if name == "<<" and key.plain:
                for other in value.value if isinstance(value.value, list) else [value]:
                    if isinstance(other.value, dict):
                        merged = other.value | merged
                    else:
                        self._note(key.line, "'<<' merges maps only. Give it a map's alias.")
            elif flow and own and not value.source and key.after.lstrip()[:1] in ("", ",", "}"):
                self._note(
                    key.line, f"YAML cuts the text at the comma before '{name}', because it is "
                    "inside { }. Put the whole text in quotes."
                )  # fmt: skip
            elif name in own:
                self._note(
                    key.line, f"Duplicate key '{name}': it is also on line {own[name].line}. "
                    "Remove one, or join them."
                )  # fmt: skip
            else:
                source = "\n" * (value.line - key.line) + value.source if value.source else ""
                own[name] = replace(value, line=key.line, source=source)
        return merged | own

    def _within_limits(self, node: Node, depth: int) -> None:
        for amount, limit, unit in (
            (depth, limits.YAML_DEPTH, "levels of nesting"),
            (self._aliases, limits.YAML_ALIASES, "aliases"),
            (self._values, limits.YAML_VALUES, "values, with its aliases written out"),
            (node.size, limits.TOTAL_BYTES, "characters, with its aliases written out"),
        ):
            if amount > limit:
                message = f"The YAML is past the limit of {limit} {unit}. Make it simpler."
                raise self._refusal(node.line, message)

    def _note(self, line: int, message: str) -> None:
        self._document.problems.append(Problem(self._document.file, line, message))

    def _refusal(self, line: int, message: str) -> InvalidLesson:
        self._note(line, message)
        return InvalidLesson(self._document.problems)
