"""One attempt's stay in one sandbox, and what all such stays on a server share."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Concatenate, ParamSpec

from sqlalchemy import Connection

from labs.model import Lesson
from sandbox.fleet import Fleet
from web.attempts.changes import Changes
from web.metrics import Metrics
from web.options import ServerOptions
from web.store import attempts
from web.store.attempts import Attempt, Term
from web.store.database import Database

P = ParamSpec("P")


class Site:
    def __init__(self, options: ServerOptions, database: Database, fleet: Fleet) -> None:
        self.options = options
        self.database = database
        self.fleet = fleet
        self.changes = Changes()
        self.metrics = Metrics()
        # asyncio's semaphores serve their waiters in order of arrival.
        self.starts = asyncio.Semaphore(options.max_starts)
        self.checks = asyncio.Semaphore(options.max_checks)

    def idle_ttl(self, lesson: Lesson) -> timedelta:
        own = lesson.sandbox.idle_ttl
        return timedelta(seconds=own) if own else self.options.idle_ttl

    def new_term(self, lesson: Lesson) -> Term:
        now = datetime.now(UTC)
        cap = now + self.options.max_ttl
        return Term(expires_at=min(now + self.idle_ttl(lesson), cap), max_expires_at=cap)


@dataclass(frozen=True)
class Tenancy:
    site: Site
    attempt_id: str
    sandbox_id: str
    lesson: Lesson

    async def attempt(self) -> Attempt:
        """Raises Ended once the stay is over, as does `change`."""
        return await self.site.database.read(attempts.held_by, self.sandbox_id)

    async def change(
        self,
        query: Callable[Concatenate[Connection, str, P], None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await self.site.database.write(query, self.sandbox_id, *args, **kwargs)
        self.announce()

    def announce(self) -> None:
        self.site.changes.announce(self.attempt_id)
