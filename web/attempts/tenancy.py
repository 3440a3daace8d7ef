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
from web.attempts.line import Line
from web.attempts.watchers import Watchers
from web.metrics import Metrics
from web.options import ServerOptions
from web.store import attempts
from web.store.attempts import Attempt, Term
from web.store.database import Database

P = ParamSpec("P")

SLOW_START, SLOW_CHECK = 20, 5
"""Seconds after which a start or a check no longer holds up those behind it."""


class Site:
    def __init__(self, options: ServerOptions, database: Database, fleet: Fleet) -> None:
        self.options = options
        self.database = database
        self.fleet = fleet
        self.changes = Changes()
        self.watchers = Watchers(self.changes)
        self.metrics = Metrics()
        self.starts = Line(options.max_starts, SLOW_START)
        self.checks = Line(options.max_checks, SLOW_CHECK)
        self.metrics.queued.labels("starts").set_function(lambda: self.starts.waiting)
        self.metrics.queued.labels("checks").set_function(lambda: self.checks.waiting)
        self.warming = asyncio.Lock()
        """Providers that nobody waits for are started one at a time."""

    def idle_ttl(self, lesson: Lesson) -> timedelta:
        own = lesson.sandbox.idle_ttl
        return timedelta(seconds=own) if own else self.options.idle_ttl

    def new_term(self, lesson: Lesson) -> Term:
        now = datetime.now(UTC)
        cap = now + self.options.max_ttl
        return Term(expires_at=min(now + self.idle_ttl(lesson), cap), max_expires_at=cap)


@dataclass
class Tenancy:
    site: Site
    attempt_id: str
    sandbox_id: str
    lesson: Lesson
    """It follows the store, where a class may move the attempt to a mended version."""

    async def attempt(self) -> Attempt:
        """Raises Ended once the stay is over, as does `change`."""
        attempt = await self.site.database.read(attempts.held_by, self.sandbox_id)
        if attempt.lesson_digest != self.lesson.digest:
            self.lesson = await self.site.database.read(attempts.lesson, attempt.lesson_digest)
        return attempt

    async def change(
        self,
        query: Callable[Concatenate[Connection, str, P], None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await self.site.database.write(query, self.sandbox_id, *args, **kwargs)
        self.announce()

    async def note(
        self,
        query: Callable[Concatenate[Connection, str, P], None],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """A change that is no loss if the power fails, and so does not wait for the disk."""
        await self.site.database.jot(query, self.sandbox_id, *args, **kwargs)
        self.announce()

    def announce(self) -> None:
        self.site.changes.announce(self.attempt_id)
