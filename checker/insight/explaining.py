"""A plan's changes, drift and outputs, with every sensitive value masked."""

from collections.abc import Iterable
from itertools import islice

from checker.evidence.plan import Change
from checker.insight.lines import Comparison, Line
from checker.insight.losses import Loss, loss_in
from checker.insight.shown import Action, Shown, action_of, marks
from checker.insight.values import shortened, value_of
from checker.masking import Veil, marked
from sandbox.records import Record

MAX_RESOURCES = 1000
MAX_LINES = 400
"""Of one resource."""
MAX_ALL_LINES = 20_000

_ORDER = (
    "destroy",
    "replace",
    "create-first",
    "update",
    "create",
    "import",
    "move",
    "forget",
    "read",
)


class Resource(Record):
    address: str
    action: Action
    reason: str
    """The engine's own word, such as `replace_because_tainted`, or `deposed`."""
    moved_from: str | None
    imported: bool
    forced_by: tuple[str, ...]
    loss: Loss | None
    lines: tuple[Line, ...]
    cut: bool
    """Some lines were left out."""


class Explanation(Record):
    totals: dict[str, int]
    """As the engine counts: `add`, `change`, `destroy`, `import`, `forget`, and `move`."""
    changes: tuple[Resource, ...]
    """The most harmful first."""
    drift: tuple[Resource, ...]
    outputs: tuple[Line, ...]
    unchanged: int
    left_out: int


def explain(plan: Shown, veil: Veil, refresh_only: bool = False) -> Explanation:
    acting = [change for change in plan.resource_changes if action_of(change) != "none"]
    acting.sort(key=lambda change: _ORDER.index(action_of(change)))
    drift = plan.drift if refresh_only else plan.outside_changes()
    writer = _Writer(veil)
    return Explanation(
        totals={name: count for name, count in plan.totals.items() if count and name != "replace"},
        outputs=writer.take(_outputs(plan, veil))[0],
        changes=tuple(writer.resource(change, False) for change in acting[:MAX_RESOURCES]),
        drift=tuple(writer.resource(change, True) for change in drift[:MAX_RESOURCES]),
        unchanged=len(plan.resource_changes) - len(acting),
        left_out=len(acting[MAX_RESOURCES:]) + len(drift[MAX_RESOURCES:]),
    )


class _Writer:
    def __init__(self, veil: Veil) -> None:
        self._veil = veil
        self._room = MAX_ALL_LINES

    def take(self, lines: Iterable[Line]) -> tuple[tuple[Line, ...], bool]:
        """As many as there is room for, and whether there were more. Unchanged ones go first."""
        limit = min(MAX_LINES, self._room)
        every = list(lines) if limit else []
        kept = every if len(every) <= limit else (line for line in every if line.sign != "=")
        taken = tuple(islice(kept, limit))
        self._room -= len(taken)
        return taken, len(taken) < len(every) or not limit

    def resource(self, change: Change, drifted: bool) -> Resource:
        values, veil, action = change.change, self._veil, action_of(change)
        # What is sensitive on one side only would give the other away.
        sensitive = marks(change.type, values.before_sensitive, values.after_sensitive)
        before = value_of(values.before, sensitive, None, veil)
        after = value_of(values.after, sensitive, values.after_unknown, veil)
        comparison = Comparison(veil, values.replace_paths, lenient=drifted)
        lines, cut = self.take(
            comparison.attributes(before, before if action == "forget" else after)
        )
        return Resource(
            address=shortened(change.address),
            action=action,
            reason="deposed" if change.deposed else change.action_reason[:100],
            moved_from=shortened(change.previous_address or "") if change.moved else None,
            imported=change.imported,
            forced_by=tuple(shortened(veil.over(name)) for name in _forcing(change)[:20]),
            loss=None if drifted else loss_in(change),
            lines=lines,
            cut=cut,
        )


def _forcing(change: Change) -> list[str]:
    """A key inside a sensitive value is part of the secret, so only attributes are named."""
    return list(dict.fromkeys(str(path[0]) for path in change.change.replace_paths if path))


def _outputs(plan: Shown, veil: Veil) -> Iterable[Line]:
    for name in plan.changed_outputs:
        values = plan.output_changes[name]
        sensitive = frozenset((*marked(values.before_sensitive), *marked(values.after_sensitive)))
        inside = frozenset((name, *path) for path in sensitive)
        before = value_of({name: values.before}, inside, None, veil)
        after = value_of({name: values.after}, inside, {name: values.after_unknown}, veil)
        lines = list(Comparison(veil).attributes(before, after))
        yield from lines or [Line(depth=0, name=shortened(name), sign="~")]
