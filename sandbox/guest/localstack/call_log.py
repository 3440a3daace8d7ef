"""The student's AWS calls."""

import collections
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from sandbox.guest.localstack.operations import writes

MAX_CALLS = 2000
MAX_DELETIONS = 5000
ENGINE = "engine"

_CLI = re.compile(r" md/command#([\w.-]{1,100})", re.ASCII)
_ENGINE = re.compile(r"Terraform/|OpenTofu")
_DELETES = re.compile(r"(Delete|Terminate)(?!Object|Message|Item)")


class Call(NamedTuple):
    number: int
    service: str
    operation: str
    writes: bool
    parameters: dict[str, Any]
    error: str | None
    at: float
    caller: str
    by_author: bool
    faults: tuple[str, ...]


class Origin(NamedTuple):
    at: float = 0
    caller: str = ""
    by_author: bool = False


_NOWHERE = Origin()


def caller(user_agent: str) -> str:
    if command := _CLI.search(user_agent):
        return f"aws {command[1].replace('.', ' ')}"
    return ENGINE if _ENGINE.search(user_agent) else ""


class CallLog:
    """Keeps every deletion of a resource, and MAX_CALLS others.

    Of those, the commonest kind loses its oldest, and no kind loses its latest. So a flood pushes
    out only itself. Failed calls are a kind apart from those that worked.
    """

    def __init__(self, calls: Iterable[Call] = ()) -> None:
        self.position = 0
        self.last_write = 0.0
        self._deletions: list[Call] = []
        self._size = 0
        self._kinds: dict[tuple[str, str, bool], collections.deque[Call]] = {}
        for call in calls:
            self._keep(call)

    def add(
        self,
        service: str,
        operation: str,
        parameters: dict[str, Any],
        error: str | None,
        origin: Origin = _NOWHERE,
        faults: tuple[str, ...] = (),
    ) -> None:
        made = service, operation, writes(service, operation), parameters, error
        self._keep(Call(self.position + 1, *made, *origin, faults))

    def has_room_for(self, operation: str) -> bool:
        return len(self._deletions) < MAX_DELETIONS or not _DELETES.match(operation)

    def after(self, number: int) -> list[Call]:
        kinds = (self._deletions, *self._kinds.values())
        calls = (call for kind in kinds for call in kind if call.number > number)
        return sorted(calls, key=lambda call: call.number)

    def _keep(self, call: Call) -> None:
        self.position = call.number
        if call.writes and call.error is None:
            self.last_write = max(self.last_write, call.at)
        if call.error is None and _DELETES.match(call.operation):
            self._deletions.append(call)
            return
        kind = (call.service, call.operation, call.error is None)
        self._kinds.setdefault(kind, collections.deque()).append(call)
        self._size += 1
        if self._size > MAX_CALLS and len(commonest := max(self._kinds.values(), key=len)) > 1:
            commonest.popleft()
            self._size -= 1
