"""Before and after for each attribute, as the lines of an outline."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal

from checker.evidence.plan import differ
from checker.insight.values import UNKNOWN, Encoded, Opaque, Value, is_empty, shortened, written
from checker.masking import MASK, Path, Veil
from sandbox.records import Record

Sign = Literal["+", "-", "~", "="]
Shape = Literal["value", "nested", "json", "text"]

_MAX_ALIGNED = 200
"""Longer lists are compared place by place, as lining them up takes quadratic time."""
_INLINE = 60


class Line(Record):
    depth: int
    name: str
    """Empty for an element of a list."""
    sign: Sign
    shape: Shape = "value"
    """Any but `value` heads the deeper lines that follow it."""
    before: str | None = None
    after: str | None = None
    unknown: bool = False
    sensitive: bool = False
    forces: bool = False


@dataclass(frozen=True)
class Comparison:
    veil: Veil
    forcing: Collection[Path] = ()
    lenient: bool = False
    """Takes `null` for `false` and `0` too, as a provider fills them in on its first refresh."""

    def attributes(self, before: Value, after: Value) -> Iterator[Line]:
        return self._members(before, after, (), 0)

    def lines(
        self, name: str, before: Value, after: Value, path: Path, depth: int
    ) -> Iterator[Line]:
        sign = self._sign(before, after)
        if is_empty(before) and is_empty(after) and path not in self.forcing:
            # Providers fill unset attributes with empty values, but a tag with none is meant.
            if path[-2:-1] != ("tags",) or before == after:
                return
            sign = "+" if before is None else "-"
        name = shortened(self.veil.over(name))
        sides = [side for side in (before, after) if not is_empty(side)]
        shapes = {_shape(side) for side in sides}
        kinds = {type(_inner(side)) for side in sides}
        if len(shapes) != 1 or len(kinds) != 1 or "value" in shapes or self._fits(sides, sign):
            yield self._leaf(name, sign, before, after, path, depth)
            return
        shape = shapes.pop()
        forces = path in self.forcing
        yield Line(depth=depth, name=name, sign=sign, shape=shape, forces=forces)
        before, after = _inner(before), _inner(after)
        if dict in kinds:
            yield from self._members(before, after, path, depth + 1)
        else:
            yield from self._elements(_listed(before), _listed(after), shape, path, depth + 1)

    def _members(self, before: Value, after: Value, path: Path, depth: int) -> Iterator[Line]:
        old, new = (side if isinstance(side, dict) else {} for side in (before, after))
        for key in sorted(old | new):
            yield from self.lines(key, old.get(key), new.get(key), (*path, key), depth)

    def _elements(
        self, before: list[Value], after: list[Value], shape: Shape, path: Path, depth: int
    ) -> Iterator[Line]:
        if max(len(before), len(after)) == 1 and all(isinstance(v, dict) for v in before + after):
            # The provider holds a single block as a list of one.
            old, new = (side[0] if side else None for side in (before, after))
            yield from self._members(old, new, (*path, 0), depth)
            return
        for at, (old, new) in enumerate(_aligned(before, after)):
            if shape == "text":
                was, now = (shortened(v) if isinstance(v, str) else None for v in (old, new))
                sign = _presence(old is not None, new is not None, old == new)
                yield Line(depth=depth, name="", sign=sign, before=was, after=now)
            else:
                yield from self.lines("", old, new, (*path, at), depth)

    def _leaf(
        self, name: str, sign: Sign, before: Value, after: Value, path: Path, depth: int
    ) -> Line:
        return Line(
            depth=depth,
            name=name,
            sign=sign,
            before=None if before is None or sign == "+" else written(before, self.veil),
            after=None if after is None or sign == "-" else written(after, self.veil),
            unknown=after is UNKNOWN,
            sensitive=any(isinstance(v, Opaque) and v.label == MASK for v in (before, after)),
            forces=any(forced[: len(path)] == path for forced in self.forcing),
        )

    def _sign(self, before: Value, after: Value) -> Sign:
        same = before == after or (self.lenient and not differ(before, after))  # type: ignore[arg-type]
        return "=" if same else _presence(not is_empty(before), not is_empty(after), False)

    def _fits(self, sides: list[Value], sign: Sign) -> bool:
        """A short list of plain values reads better on one line, unless it changes."""
        listed = sides[0]
        plain = isinstance(listed, list) and all(isinstance(v, str | int | float) for v in listed)
        return plain and sign != "~" and len(written(listed, self.veil)) <= _INLINE


def _presence(was: bool, now: bool, same: bool) -> Sign:
    return "=" if same or not (was or now) else "~" if was and now else "+" if now else "-"


def _shape(value: Value) -> Shape:
    if isinstance(value, Encoded):
        return "value" if is_empty(value.inner) else "json" if value.json else "text"
    return "nested" if isinstance(value, dict | list) else "value"


def _inner(value: Value) -> Value:
    return value.inner if isinstance(value, Encoded) else value


def _listed(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []


def _aligned(before: list[Value], after: list[Value]) -> Iterator[tuple[Value, Value]]:
    """Equal elements side by side, so that one that is inserted does not change all after it."""
    if max(len(before), len(after)) > _MAX_ALIGNED:
        yield from zip_longest(before, after)
        return
    matcher = SequenceMatcher(None, [*map(repr, before)], [*map(repr, after)], autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        yield from zip_longest(before[start:end], after[new_start:new_end])
