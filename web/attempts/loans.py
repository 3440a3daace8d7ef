"""Room for the sandboxes that the server uses itself: to judge, grade and test."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from sandbox.fleet import new_id

LOOK_EVERY = 0.25


class Loans:
    """They take the room that visitors and spares leave. One is always let in, or a full class
    would get no verdicts until somebody left.
    """

    def __init__(self, room: Callable[[], int]) -> None:
        """`room` is how many more sandboxes fit, with the `counted` ones taken off."""
        self._room = room
        self._queue = asyncio.Lock()
        self.ids: set[str] = set()

    @property
    def counted(self) -> int:
        return max(0, len(self.ids) - 1)

    @contextlib.asynccontextmanager
    async def place(self) -> AsyncIterator[str]:
        """Wait in order for room, and give the new sandbox's id. Hold only one at a time."""
        async with self._queue:
            while self.ids and self._room() < 1:  # noqa: ASYNC110 (room is freed in many places)
                await asyncio.sleep(LOOK_EVERY)
            self.ids.add(id := new_id())
        try:
            yield id
        finally:
            self.ids.remove(id)
