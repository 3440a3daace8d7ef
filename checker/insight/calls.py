"""The student's AWS calls, grouped by the command that made them."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from checker.evidence.commands import Run
from checker.insight.latest import as_typed, runs_in
from checker.masking import MASK, Document, Veil
from sandbox.cloud import Call
from sandbox.guest.localstack.call_log import ENGINE
from sandbox.records import History, Record

MAX_GROUPS = 40
MAX_ROWS = 300

_PAUSE = 2
"""Seconds of silence after which the calls of a program that is no engine are another run's."""
_NAMING = [
    re.compile(pattern)
    for pattern in (
        r"Bucket",
        r".*(Name|Identifier)s?",
        r".*(Arn|ARN|Url)s?",
        r"(?!Account|Access).*Ids?",
        r"name|id|family",
    )
]
_ABSENT = re.compile(r"NoSuch|NotFound|NonExistent|404")


class Row(Record):
    service: str
    operation: str
    writes: bool
    target: str
    """The name or id that the call gives. No other parameter's value is shown."""
    parameters: tuple[str, ...]
    error: str | None
    routine: bool
    """The error only says that what was asked about is not there."""
    faults: tuple[str, ...]


class Tally(Row):
    count: int


class Group(Record):
    id: str
    command: str
    """Empty for a program that is neither an engine nor the AWS CLI."""
    started_at: float
    running: bool
    exit_code: int | None
    writes: int
    reads: int
    calls: tuple[Tally, ...]
    """Writes, then reads. Of each, those that went wrong come first."""
    left_out: int


@dataclass
class _Batch:
    id: str
    at: float
    run: Run | None = None
    calls: list[Call] = field(default_factory=list)


def grouped(history: History, calls: Sequence[Call], veil: Veil, wary: bool) -> list[Group]:
    """The newest first. If `wary`, a running command may use secrets that `veil` lacks as yet."""
    engines = [
        _Batch(f"command-{r.command.number}", r.command.started_at, r) for r in runs_in(history)
    ]
    others: list[_Batch] = []
    for call in calls:
        batch = _running_then(engines, call) if call.caller == ENGINE else None
        if batch is None and not call.by_author:
            last = others[-1].calls[-1] if others else None
            if not last or last.caller != call.caller or call.at - last.at > _PAUSE:
                others.append(_Batch(f"call-{call.number}", call.at))
            batch = others[-1]
        if batch:
            batch.calls.append(call)
    own = [batch for batch in engines if batch.run and _is_worth_listing(batch.run)]
    newest = sorted(own + others, key=lambda batch: batch.at, reverse=True)[:MAX_GROUPS]
    return [_group(batch, veil, wary) for batch in newest]


def _running_then(engines: list[_Batch], call: Call) -> _Batch | None:
    begun = engines[: bisect_right(engines, call.at, key=lambda batch: batch.at)]
    fallback = None
    for batch in reversed(begun):
        if batch.run and call.at <= (batch.run.command.ended_at or math.inf):
            if batch.run.by_author == call.by_author:
                return batch
            fallback = fallback or batch
    return fallback


def _is_worth_listing(run: Run) -> bool:
    return not run.by_author and run.line.subcommand not in ("", "help", "version", "fmt")


def _group(batch: _Batch, veil: Veil, wary: bool) -> Group:
    run, calls = batch.run, batch.calls
    running = bool(run and run.running)
    rows = Counter(_row(call, None if wary and running else veil) for call in calls)
    ranked = sorted(rows, key=lambda row: (not row.writes, not _went_wrong(row)))
    caller = "" if run or calls[0].caller == ENGINE else calls[0].caller
    writes = sum(call.writes for call in calls)
    return Group(
        id=batch.id,
        command=as_typed(run.command, veil) if run else caller,
        started_at=batch.at,
        running=running,
        exit_code=run.command.exit_code if run else None,
        writes=writes,
        reads=len(calls) - writes,
        calls=tuple(Tally(**dict(row), count=rows[row]) for row in ranked[:MAX_ROWS]),
        left_out=sum(rows[row] for row in ranked[MAX_ROWS:]),
    )


def _went_wrong(row: Row) -> bool:
    return bool(row.faults or (row.error and not row.routine))


def _row(call: Call, veil: Veil | None) -> Row:
    return Row(
        service=call.service,
        operation=call.operation,
        writes=call.writes,
        target=veil.over(_target(call)) if veil else "",
        parameters=tuple(call.parameters),
        error=call.error,
        routine=not call.writes and not call.faults and bool(_ABSENT.search(call.error or "")),
        faults=call.faults,
    )


def _target(call: Call) -> str:
    given = Document(call.parameters).masked()
    assert isinstance(given, dict)
    names = (name for pattern in _NAMING for name in given if pattern.fullmatch(name))
    for name in names:
        value = (
            f"{given[name]}/{given['Key']}" if name == "Bucket" and "Key" in given else given[name]
        )
        parts = value[:3] if isinstance(value, list) else [value]
        if text := ", ".join(part for part in parts if isinstance(part, str)):
            # The log cuts long values, and the start of a secret would not be known for one.
            return MASK if "…" in text else text
    return ""
