"""Checks, moves, restarts and actions on one attempt happen one at a time, in order."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator

from web.attempts.tenancy import Tenancy
from web.errors import MovedOn
from web.states import Activity
from web.store.attempts import Attempt


class Turn:
    def __init__(self, tenancy: Tenancy) -> None:
        self._tenancy = tenancy
        self._lock = asyncio.Lock()
        self.activity: Activity | None = None

    @contextlib.asynccontextmanager
    async def take(self, step: int | None = None) -> AsyncIterator[Attempt]:
        """The attempt as it stands once it is the caller's turn. Raises MovedOn from `step`."""
        async with self._lock:
            attempt = await self._tenancy.attempt()
            if step is not None and step != attempt.step:
                raise MovedOn
            yield attempt

    @contextlib.contextmanager
    def showing(self, activity: Activity) -> Iterator[None]:
        self.activity = activity
        self._tenancy.announce()
        try:
            yield
        finally:
            self.activity = None
            self._tenancy.announce()
