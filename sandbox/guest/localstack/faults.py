"""Decides which calls a lesson's faults strike, and with what."""

import collections
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from sandbox.guest.localstack.fault_errors import Error, error_for
from sandbox.guest.localstack.quotas import QUOTAS
from sandbox.guest.wire import Failure

FINAL = "\N{ZERO WIDTH SPACE}"
"""Clients retry by exact code. With this in front, which none trims, a code reads the same."""
MAX_DELAY = 300
_ATTEMPTS = 3
_MAX_REMEMBERED = 1000


@dataclass
class Fault:
    kind: str
    call: str
    limit: int | None
    after: int
    times: int | None
    seconds: float | None
    seen: int = 0
    repeats: collections.Counter[int] = field(default_factory=collections.Counter)

    def __post_init__(self) -> None:
        if self.kind == "quota" and self.limit is None:
            raise Failure("refused", "A quota needs a `limit`.")
        if self.kind == "quota" and not any(self.matches(call) for call in QUOTAS):
            raise Failure("refused", f"{self.call} has no quota. These do: {', '.join(QUOTAS)}.")
        if self.kind == "delay" and not 0 < (self.seconds or 0) <= MAX_DELAY:
            raise Failure("refused", f"A delay needs `seconds`, above 0 and up to {MAX_DELAY}.")

    def matches(self, call: str) -> bool:
        if self.kind == "quota" and call not in QUOTAS:
            return False
        return fnmatchcase(call.lower(), self.call.lower())

    def is_due(self) -> bool:
        """Count a call that it would strike, and say if that is past `after` and within `times`."""
        self.seen += 1
        return self.seen > self.after and (
            self.times is None or self.seen <= self.after + self.times
        )

    def strike(self, protocol: str, call: str, parameters: Mapping[str, Any]) -> Error | None:
        """The error for this attempt at a call.

        The AWS provider would retry some errors for an hour. So throttling that is meant to pass
        lets a fourth attempt through, and any other fault ends the retries at the third.
        """
        if len(self.repeats) > _MAX_REMEMBERED:
            self.repeats.clear()
        # A retry may bring a new idempotency token.
        stable = [
            pair for pair in parameters.items() if not pair[0].endswith(("Token", "Reference"))
        ]
        identity = hash(f"{call}{stable}")
        self.repeats[identity] += 1
        passing = self.kind == "throttling" and self.times is not None
        if passing and self.repeats[identity] > _ATTEMPTS:
            del self.repeats[identity]
            return None
        error = self._error(protocol, call)
        if passing or self.repeats[identity] < _ATTEMPTS:
            return error
        return Error(FINAL + error.code, 400, error.message)

    def _error(self, protocol: str, call: str) -> Error:
        if self.kind != "quota":
            return error_for(self.kind, protocol, call)
        quota = QUOTAS[call]
        return Error(quota.code, 400, f"You have reached the limit of {self.limit} {quota.things}.")
