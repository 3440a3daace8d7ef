"""Where the blocks and arguments of a configuration file stand, even if the file is broken.

A parser gives up on a broken file, and loses the layout that the engine's messages refer to.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Address = tuple[str, ...]
"""Such as `("resource", "aws_vpc", "main")`."""

_LABELS = {"resource": 2, "data": 2, "ephemeral": 2} | dict.fromkeys(
    ("variable", "output", "module", "provider", "check", "locals", "terraform"), 1
)
_VACATING = ("moved", "removed")
_WORD = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[^\s"={]+')
_MARK = re.compile(r"[][(){}\n]")
_TOKENS = {
    "}": re.compile(r'["{}]|(?:#|//).*|/\*(?s:.*?)(?:\*/|\Z)|<<-?[\w-]+(?=\n)'),
    '"': re.compile(r'\\.|\$\$\{|%%\{|[$%]\{|"'),
    "\n": re.compile(r"\$\$\{|%%\{|[$%]\{|\n[ \t]*+[\w-]++[ \t]*+(?=\n|\Z)"),
}
"""What matters in code, in a string and in a heredoc, by the start of what closes it."""


@dataclass(frozen=True)
class Item:
    """A block, or an argument."""

    words: Address
    start: int
    body: int
    """Just after its `{` or `=`."""
    end: int
    is_block: bool


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        bare, uncommented = list(text), list(text)
        for start, end, is_comment in _prose(text):
            bare[start:end] = " " * (end - start)
            if is_comment:
                uncommented[start:end] = " " * (end - start)
        self._bare, self._uncommented = "".join(bare), "".join(uncommented)

    def items(self, parent: Item | None = None) -> Iterator[Item]:
        """Those directly inside a block, or at the top. One that is never closed is left out."""
        start, end = (parent.body, parent.end - 1) if parent else (0, len(self.text))
        depth = 0
        for mark in _MARK.finditer(f"{self._bare[start:end]}\n"):
            if mark[0] != "\n":
                depth += -1 if mark[0] in "}])" else 1
            elif depth <= 0:
                stop = (parent.body if parent else 0) + mark.start()
                if item := self._item(start, stop):
                    yield item
                start, depth = stop + 1, 0

    def _item(self, start: int, end: int) -> Item | None:
        code = self._uncommented[start:end]
        start, end = end - len(code.lstrip()), start + len(code.rstrip())
        if not (opening := re.compile("[={]").search(self._bare, start, end)):
            return None
        words = _WORD.findall(self._uncommented, start, opening.start())
        return Item(tuple(map(_unquoted, words)), start, opening.end(), end, opening[0] == "{")


def declared(path: str, text: str) -> set[Address]:
    """Its blocks, its locals and `terraform` settings, or the variables that it gives values."""
    if path.endswith(".json"):
        try:
            document = json.loads(text, object_pairs_hook=tuple)
            return {(k, *rest) for k, v in _pairs(document) for rest in _keys(v, _LABELS.get(k, 0))}
        except (ValueError, RecursionError):
            return set()
    source, found = Source(text), set()
    for item in source.items():
        if item.is_block and item.words in (("locals",), ("terraform",)):
            found |= {(*item.words, *inner.words[:1]) for inner in source.items(item)}
        elif not item.is_block or (item.words[1:] and item.words[0] in _LABELS):
            found.add(item.words)
    return found


def vacated(path: str, text: str) -> set[Address]:
    """The blocks that its `moved` and `removed` blocks say are no longer in the configuration."""
    if path.endswith(".json"):
        try:
            document = json.loads(text, object_pairs_hook=tuple)
        except (ValueError, RecursionError):
            return set()
        bodies = [_pairs(body) for kind, body in _pairs(document) if kind in _VACATING]
        origins = [str(value) for body in bodies for key, value in body if key == "from"]
    else:
        source = Source(text)
        origins = [
            text[inner.body : inner.end]
            for item in source.items()
            if item.is_block and item.words[:1] and item.words[0] in _VACATING
            for inner in source.items(item)
            if inner.words == ("from",)
        ]
    # With a key, or inside a module, only an instance or a part of the block has gone.
    whole = filter(None, (re.fullmatch(r"([\w-]+)\.([\w-]+)", each.strip()) for each in origins))
    return {
        each.groups() if each[1] == "module" else ("resource", *each.groups()) for each in whole
    }


def _prose(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each outermost string, heredoc and comment, and whether it is a comment."""
    at = start = 0
    closers: list[str] = []
    while token := _TOKENS[closers[-1][0] if closers else "}"].search(text, at):
        at, word, outermost = token.end(), token[0], not closers
        if outermost:
            start = token.start()
        if closers and (word == closers[-1] or f"\n{word.strip()}" == closers[-1]):
            closers.pop()
        elif word in ("${", "%{") or (word == "{" and closers):
            closers.append("}")
        elif word == '"':
            closers.append(word)
        elif word.startswith("<<"):
            closers.append(f"\n{word.lstrip('<-').strip()}")
        if not closers and not (outermost and word in "{}"):
            yield start, at, outermost
    if closers:
        yield start, len(text), False


def _unquoted(word: str) -> str:
    if not word.startswith('"'):
        return word
    escape = re.compile(r"\\u([0-9a-fA-F]{4})|\\U000([0-9a-fA-F]{5})")
    return escape.sub(lambda code: chr(int(code[1] or code[2], 16)), word[1:-1])


def _pairs(value: Any) -> list[tuple[str, Any]]:
    """A key may be repeated, and a list of objects may stand for one."""
    if isinstance(value, list):
        return [pair for each in value for pair in _pairs(each)]
    return [pair for pair in value if pair[0] != "//"] if isinstance(value, tuple) else []


def _keys(value: Any, depth: int) -> list[Address]:
    if not depth:
        return [()]
    return [(key, *rest) for key, inner in _pairs(value) for rest in _keys(inner, depth - 1)]
