"""The teaching side of a server: what needs sandboxes or secrets as well as the store."""

import asyncio
from collections.abc import Iterable
from functools import partial

from sqlalchemy import Connection

from labs.model import Lesson
from web import tokens
from web.accounts.gate import Gate
from web.accounts.signatures import Signer
from web.attempts.registry import Registry
from web.classes import assigning, enrolment, records, rules
from web.classes.lessons import pinned
from web.classes.records import Assignment, Member
from web.monitoring.timetable import Timetable
from web.store import attempts


class School:
    def __init__(self, registry: Registry, secret: str) -> None:
        self.registry = registry
        self.database = registry.site.database
        self.signer = Signer(secret)
        self.gate = Gate(self.database)
        self.timetable = Timetable(registry)

    async def start(self, assignment: Assignment, member: Member, token: str) -> str:
        """The id of the member's new attempt. A member has one sandbox for an assignment."""

        def look(db: Connection) -> tuple[str | None, list[str]]:
            live = rules.live_attempts(db, assignment_id=assignment.id, member_id=member.id)
            return rules.unbegun(db, assignment, member), live

        again, earlier = await self.database.read(look)
        await self.end(id for id in earlier if id != again)
        if not again:
            # No browser owns the attempt: it is opened as the member, for as long as that lasts.
            return await self._create(assignment, member, token, tokens.visitor_token(None))
        await self.database.write(enrolment.set_token, again, token)
        await self.registry.resume(await self.database.read(attempts.get, again))
        return again

    async def preview(self, assignment: Assignment, token: str, visitor: str) -> str:
        await self.database.write(assigning.forget_previews, assignment.id)
        return await self._create(assignment, None, token, visitor)

    async def mend(self, assignment: Assignment, lesson: Lesson, seen: str | None) -> Assignment:
        for attempt_id in await self.database.write(assigning.mend, assignment.id, lesson, seen):
            self.registry.lesson_changed(attempt_id)
        return await self.database.read(records.assignment, assignment.id)

    async def rules_changed(self, assignment: Assignment) -> None:
        """Open pages show what help is allowed now."""
        for attempt_id in await self.database.read(
            rules.live_attempts, assignment_id=assignment.id
        ):
            self.registry.site.changes.announce(attempt_id)

    async def shut_out(self, member: Member) -> None:
        """End the member's sandboxes, and with them any terminal that a revoked link opened."""
        await self.end(await self.database.read(rules.live_attempts, member_id=member.id))

    async def end(self, attempt_ids: Iterable[str]) -> None:
        await asyncio.gather(*map(self.registry.end, attempt_ids))

    async def _create(
        self, assignment: Assignment, member: Member | None, token: str, visitor: str
    ) -> str:
        lesson = await self.database.read(pinned, assignment.lesson_digest)
        enlist = partial(rules.enlist, assignment=assignment, member=member)
        return await self.registry.create(lesson, token, visitor, enlist)
