"""A sandbox's time to live, kept in the store and, as a lease, inside the sandbox."""

import asyncio
import contextlib
import logging
from datetime import UTC, datetime
from typing import Literal

from sandbox.client import Sandbox
from web.attempts.tenancy import Tenancy
from web.store import attempts
from web.store.attempts import Term

log = logging.getLogger(__name__)

GRACE = 5
"""Seconds by which the lease outlasts the term, so that a live server acts first."""


def why_over(term: Term) -> Literal["idle", "cap"] | None:
    if term.expires_at > datetime.now(UTC):
        return None
    return "cap" if term.expires_at >= term.max_expires_at else "idle"


class Clock:
    def __init__(self, tenancy: Tenancy, sandbox: Sandbox, term: Term) -> None:
        self._tenancy = tenancy
        self._sandbox = sandbox
        self._idle = tenancy.site.idle_ttl(tenancy.lesson)
        self._term = term
        self._stored: Term | None = None
        self._storing = asyncio.Lock()
        self._touched = asyncio.Event()
        self._throttle = min(1, self._idle.total_seconds() / 10)

    def touch(self) -> None:
        """Note activity. Cheap enough for every keystroke."""
        cap = self._term.max_expires_at
        until = max(self._term.expires_at, min(datetime.now(UTC) + self._idle, cap))
        self._term = Term(expires_at=until, max_expires_at=cap)
        self._touched.set()

    @property
    def expires_at(self) -> datetime:
        return self._term.expires_at

    def hold(self, until: datetime) -> None:
        """Keep the sandbox until then at least, however idle it is, and even past its cap."""
        if until > self._term.expires_at:
            cap = max(self._term.max_expires_at, until)
            self._term = Term(expires_at=until, max_expires_at=cap)
            self._touched.set()

    def release(self, until: datetime) -> None:
        """Undo `hold`, unless something else has given more time since."""
        if until == self._term.expires_at:
            self._term = self._term.model_copy(update={"expires_at": datetime.now(UTC)})
            self.touch()

    async def extend(self) -> None:
        """Note activity, and return once the store and the sandbox know of it."""
        self.touch()
        await self.renew()

    async def renew(self) -> None:
        async with self._storing:
            if (term := self._term) != self._stored:
                # The lease goes first, so that the store never promises time that a sandbox lacks.
                await self._sandbox.lease(max(self._left(), 0) + GRACE)
                await self._tenancy.note(attempts.set_term, term)
                self._stored = term

    async def run(self) -> Literal["idle", "cap"]:
        """Keep the lease in step with activity, and return when time is up."""
        while not (reason := why_over(self._term)):
            self._touched.clear()
            try:
                await self.renew()
            except Exception as error:
                log.warning("Attempt %s was not renewed: %s", self._tenancy.attempt_id, error)
                self._touched.set()
            await asyncio.sleep(min(self._throttle, self._left()))
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._left()):
                    await self._touched.wait()
        return reason

    def _left(self) -> float:
        return (self._term.expires_at - datetime.now(UTC)).total_seconds()
