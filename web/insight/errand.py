"""Work in the probe that is done only on demand, once, and in the checks' queue."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from web.attempts.line import Line

T = TypeVar("T")

PATIENCE = 1
"""Seconds that a request waits for a result before it says that one is on its way."""


class Place:
    """An attempt's panels share a place in the queue, behind checks that were asked for."""

    def __init__(self, line: Line, attempt_id: str) -> None:
        self._line, self._who = line, f"{attempt_id} insight"
        self._turn = asyncio.Lock()

    async def do(self, work: Callable[[], Awaitable[T]]) -> T:
        async with self._turn:
            try:
                self._line.join(self._who, yielding=True)
                await self._line.wait(self._who)
                return await work()
            finally:
                self._line.leave(self._who)


class Errand(Generic[T]):
    """Keeps the result for the latest key. A failure is raised once, and then tried again."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._key: Hashable = None
        self._task: asyncio.Task[T] | None = None

    async def result(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T | None:
        """None while it is not ready. Older work is left to end, which keeps its provider alive."""
        if self._task and self._key != key:
            await asyncio.wait([self._task], timeout=PATIENCE)
        if self._task is None or (self._key != key and self._task.done()):
            self._key, self._task = key, asyncio.create_task(self._place.do(work))
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        task = self._task
        if self._key != key or not (await asyncio.wait([task], timeout=PATIENCE))[0]:
            return None
        if task.exception() and self._task is task:
            self._task = None
        return task.result()
