"""A fair queue for work that is heavy on the machine."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

DEFERENCE = 30
"""Seconds after which one who yields to later arrivals stops doing so."""


@dataclass
class _Waiter:
    rank: float
    moved: Callable[[], None]
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Line:
    """`width` are served at once, in order of arrival, and each name has one place at most.

    One who takes longer than `patience` seconds carries on, but no longer holds up the others: slow
    work is mostly waiting, for a script's sleep or a provider's.
    """

    def __init__(self, width: int, patience: float) -> None:
        self._width = width
        self._patience = patience
        self._waiting: dict[str, _Waiter] = {}
        self._served: set[str] = set()
        self._counted: dict[str, asyncio.TimerHandle] = {}
        self.calm = asyncio.Event()
        """Set while nobody waits, and all who are served have outlasted the line's patience."""
        self.calm.set()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def place(self, who: str) -> int | None:
        """1 for the next to be served. None for one who is not waiting."""
        return self._order().index(who) + 1 if who in self._waiting else None

    def join(
        self, who: str, *, yielding: bool = False, moved: Callable[[], None] = lambda: None
    ) -> bool:
        """Take a place, or keep the better of the two, and say whether `who` is being served."""
        if who not in self._served:
            waiter = self._waiting.setdefault(who, _Waiter(math.inf, moved))
            waiter.rank = min(waiter.rank, time.monotonic() + (DEFERENCE if yielding else 0))
            self._advance()
        return who in self._served

    async def wait(self, who: str) -> None:
        """Return once `who` is being served, or has left."""
        if waiter := self._waiting.get(who):
            await waiter.over.wait()

    def leave(self, who: str) -> None:
        if waiter := self._waiting.pop(who, None):
            waiter.over.set()
        elif who not in self._served:
            return
        self._served.discard(who)
        self._uncount(who)

    def _uncount(self, who: str) -> None:
        if timer := self._counted.pop(who, None):
            timer.cancel()
        self._advance()

    def _advance(self) -> None:
        for waiter in self._waiting.values():
            waiter.moved()
        for who in self._order()[: self._width - len(self._counted)]:
            self._waiting.pop(who).over.set()
            self._served.add(who)
            loop = asyncio.get_running_loop()
            self._counted[who] = loop.call_later(self._patience, self._uncount, who)
        if self._counted:
            self.calm.clear()
        else:
            self.calm.set()

    def _order(self) -> list[str]:
        return sorted(self._waiting, key=lambda who: self._waiting[who].rank)
