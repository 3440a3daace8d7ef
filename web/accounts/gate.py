"""Checking passwords at a limited rate.

Guesses are counted by user name, never by address, which a whole class may share. A browser that
has signed in before has a count of its own, so a stranger's guesses cannot lock its owner out.
"""

import math
import time

from web.accounts import passwords, records
from web.accounts.records import Account
from web.errors import TooFast
from web.store.database import Database

GUESSES, WINDOW = 10, 300
"""So many wrong passwords in so many seconds."""
MAX_WAITING = 30


class Gate:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._guesses: dict[tuple[str, bool], tuple[float, int]] = {}
        """When each window ends, soonest first, and the guesses in it."""
        self._waiting = 0

    async def admit(self, username: str, password: str, *, familiar: bool) -> Account | None:
        """None for a wrong name and a wrong password alike. Raises TooFast."""
        if self._waiting >= MAX_WAITING and not familiar:
            raise TooFast(5)
        self._count(key := (username.strip().casefold(), familiar))
        self._waiting += 1
        try:
            account, stored = await self._database.read(records.named, username) or (None, None)
            right = await passwords.is_right(password, stored)
        finally:
            self._waiting -= 1
        if not account or not right or account.disabled:
            return None
        self._guesses.pop(key, None)
        return account

    def _count(self, key: tuple[str, bool]) -> None:
        now = time.monotonic()
        while self._guesses and self._guesses[oldest := next(iter(self._guesses))][0] <= now:
            del self._guesses[oldest]
        ends, count = self._guesses.get(key, (now + WINDOW, 0))
        if count >= GUESSES:
            raise TooFast(math.ceil(ends - now))
        self._guesses[key] = ends, count + 1
