"""Keeping the schedule: spares before a meeting, and no idle expiry during it.

All that it goes by is in the store, so a restarted server carries on where the last one stopped.
"""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta

from labs.model import Lesson
from sandbox.errors import SandboxError
from web.attempts.registry import Registry
from web.errors import Ended
from web.monitoring import meetings
from web.monitoring.meetings import Meeting, Times
from web.racing import alongside
from web.store import attempts

log = logging.getLogger(__name__)

TICK = 1
EARLY = timedelta(minutes=1)
"""How long before the start sandboxes are held, so that none ends between two ticks."""
LATECOMERS = timedelta(minutes=15)
"""How long after the start spares are kept."""


class Timetable:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._database = registry.site.database
        self._lessons: dict[str, Lesson] = {}
        self._turn = asyncio.Lock()
        """A tick must not hold sandboxes for a meeting that has just been cancelled."""

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with alongside(self._keep()):
            yield

    async def change(self, meeting: Meeting, times: Times) -> Meeting:
        async with self._turn:
            changed = await self._database.write(meetings.save, meeting.class_id, times, meeting.id)
            await self._release(meeting)
            await self._tick()
        return changed

    async def cancel(self, meeting: Meeting) -> None:
        async with self._turn:
            await self._database.write(meetings.remove, meeting.class_id, meeting.id)
            await self._release(meeting)
            await self._tick()

    async def _keep(self) -> None:
        while True:
            try:
                async with self._turn:
                    await self._tick()
            except Exception:
                log.exception("The schedule was not kept, and will be tried again.")
            await asyncio.sleep(TICK)

    async def _tick(self) -> None:
        now = datetime.now(UTC)
        booked, lessons = [], {}
        for meeting in await self._database.read(meetings.between, now, now + EARLY):
            if meeting.warm_at <= now < meeting.starts_at + LATECOMERS:
                digest = meeting.lesson_digest
                lessons[digest] = self._lessons.get(digest) or await self._database.read(
                    attempts.lesson, digest
                )
                arrived = await self._database.read(meetings.arrived, meeting)
                booked += [lessons[digest]] * (meeting.spares - arrived)
            if now >= meeting.starts_at - EARLY:
                await self._hold(meeting)
        self._lessons = lessons
        self._registry.pool.book(booked)

    async def _hold(self, meeting: Meeting) -> None:
        for id, expires_at in (await self._ending(meeting)).items():
            if expires_at < meeting.ends_at:
                with contextlib.suppress(Ended):
                    (await self._registry.live(id)).clock.hold(meeting.ends_at)

    async def _release(self, meeting: Meeting) -> None:
        for id in await self._ending(meeting):
            with contextlib.suppress(Ended, SandboxError):
                clock = (await self._registry.live(id)).clock
                clock.release(meeting.ends_at)
                await clock.renew()

    async def _ending(self, meeting: Meeting) -> dict[str, datetime]:
        return await self._database.read(meetings.ending_by, meeting.class_id, meeting.ends_at)
