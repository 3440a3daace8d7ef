"""A plan: its changes as `show -json` gives them, and the states that its file holds."""

import io
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel, JsonValue, ValidationError

from checker.evidence.state import State, attributes
from checker.masking import Document, Path, marked
from sandbox.guest.layout import MAX_TREE


class _Values(BaseModel):
    actions: tuple[str, ...] = ()
    before: JsonValue = None
    after: JsonValue = None
    after_unknown: JsonValue = None
    before_sensitive: JsonValue = None
    after_sensitive: JsonValue = None
    replace_paths: list[Path] = []
    importing: JsonValue = None


class Change(BaseModel):
    address: str
    previous_address: str | None = None
    type: str
    deposed: str = ""
    action_reason: str = ""
    change: _Values

    @property
    def action(self) -> str:
        """Such as `update`, `delete-then-create` or `forget`."""
        # The two engines list `forget` and `create` in opposite orders.
        return "forget" if "forget" in self.change.actions else "-then-".join(self.change.actions)

    @property
    def replaced(self) -> bool:
        return "-then-" in self.action

    @property
    def moved(self) -> bool:
        return self.previous_address not in (None, self.address)

    @property
    def imported(self) -> bool:
        return self.change.importing is not None

    @property
    def idle(self) -> bool:
        return self.action in ("no-op", "read") and not self.moved and not self.imported

    def is_a(self, word: str) -> bool:
        if word in ("move", "import"):
            # Either is done to keep an object, so one that is then destroyed does not count.
            kept = self.action in ("no-op", "update")
            return kept and (self.moved if word == "move" else self.imported)
        return word == self.action or (word == "replace" and self.replaced)

    @property
    def after(self) -> Document:
        marks = frozenset(marked(self.change.after_sensitive))
        return attributes(self.type, self.change.after, marks)

    @property
    def forced_by(self) -> list[str]:
        return [dotted(path) for path in self.change.replace_paths]

    @property
    def unknown(self) -> list[str]:
        return [dotted(path) for path in marked(self.change.after_unknown)]

    @property
    def altered(self) -> list[str]:
        """The attributes that differ, but not merely as `null` does from `{}`."""
        before, after = self.change.before, self.change.after
        if not isinstance(before, dict) or not isinstance(after, dict):
            return []
        pending = {path[0] for path in marked(self.change.after_unknown) if len(path) == 1}
        names = [n for n in before | after if differ(before.get(n), after.get(n))]
        return [n for n in names if n not in pending and (n != "tags_all" or "tags" not in names)]


class Plan(BaseModel):
    resource_changes: list[Change] = []
    resource_drift: list[Change] = []
    output_changes: dict[str, _Values] = {}
    errored: bool = False

    @property
    def changes(self) -> list[Change]:
        return [change for change in self.resource_changes if not change.idle]

    @property
    def drift(self) -> list[Change]:
        return [c for c in self.resource_drift if c.action == "delete" or c.altered]

    @property
    def changed_outputs(self) -> list[str]:
        return [
            name for name, change in self.output_changes.items() if change.actions != ("no-op",)
        ]

    @property
    def totals(self) -> Counter[str]:
        words = {"create": "add", "update": "change", "delete": "destroy", "forget": "forget"}
        totals: Counter[str] = Counter()
        for change in self.changes:
            totals.update(words[action] for action in change.change.actions if action in words)
            totals.update({"replace": change.replaced, "move": change.moved})
            totals.update({"import": change.imported})
        return totals

    def documents(self) -> Iterator[Document]:
        changes = (change.change for change in self.resource_changes + self.resource_drift)
        for values in *changes, *self.output_changes.values():
            yield Document(values.before, frozenset(marked(values.before_sensitive)))
            yield Document(values.after, frozenset(marked(values.after_sensitive)))


@dataclass(frozen=True)
class PlanStates:
    stored: State
    refreshed: State


def states_in(plan_file: bytes) -> PlanStates | None:
    """Reading these from the archive saves a run of the engine. None if it is not a plain plan."""
    try:
        with zipfile.ZipFile(io.BytesIO(plan_file)) as archive:
            return PlanStates(_member(archive, "tfstate-prev"), _member(archive, "tfstate"))
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValidationError):
        return None


def _member(archive: zipfile.ZipFile, name: str) -> State:
    # Only deflate is unpacked a piece at a time, and the engines write nothing else.
    if archive.getinfo(name).compress_type != zipfile.ZIP_DEFLATED:
        raise zipfile.BadZipFile(name)
    with archive.open(name) as member:
        return State.model_validate_json(member.read(MAX_TREE))


def dotted(path: Path) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path).lstrip(".")


def differ(one: JsonValue, other: JsonValue) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return any(differ(one.get(key), other.get(key)) for key in one | other)
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return any(map(differ, one, other))
    return bool(one or other) if one is None or other is None else one != other
