"""Every attempt on this server: admitting, finding, ending and recovering them."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator
from datetime import UTC, datetime

from checker.steps import spec_for
from labs.model import Lesson
from sandbox.fleet import new_id
from web import tokens
from web.attempts.clock import why_over
from web.attempts.live import Live
from web.attempts.supervisor import Supervisor
from web.attempts.tenancy import Site, Tenancy
from web.errors import Ended
from web.store import attempts
from web.store.attempts import Attempt, Claim

log = logging.getLogger(__name__)

REAP_EVERY = 30
LESSONS_HELD = 64


class Registry:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._supervisors: dict[str, Supervisor] = {}
        self._lessons: dict[str, Lesson] = {}
        self._admitting = asyncio.Lock()
        """Held while the store may show a live attempt that has no supervisor yet."""
        site.metrics.sandboxes.set_function(lambda: len(self._supervisors))
        site.metrics.sandbox_limit.set(site.options.max_sandboxes)

    async def lesson_of(self, attempt: Attempt) -> Lesson:
        """The version that the attempt started on."""
        digest = attempt.lesson_digest
        lesson = self._lessons.get(digest) or await self.site.database.read(attempts.lesson, digest)
        self._lessons.pop(digest, None)
        self._lessons[digest] = lesson
        if len(self._lessons) > LESSONS_HELD:
            del self._lessons[next(iter(self._lessons))]
        return lesson

    def supervisor(self, attempt_id: str) -> Supervisor | None:
        return self._supervisors.get(attempt_id)

    async def live(self, attempt_id: str) -> Live:
        """Wait while the attempt is starting. Raises Ended."""
        if supervisor := self.supervisor(attempt_id):
            return await supervisor.live()
        raise Ended

    async def create(self, lesson: Lesson, token: str, visitor: str) -> Attempt:
        """Raises Full."""
        claim = await self._claim(lesson)
        hashes = tokens.hashed(token), tokens.hashed(visitor)
        async with self._admitting:
            id = secrets.token_hex(12)
            attempt = await self.site.database.write(attempts.create, id, lesson, *hashes, claim)
            self._supervise(Tenancy(self.site, id, claim.sandbox_id, lesson), adopt=False)
        return attempt

    async def resume(self, attempt: Attempt) -> None:
        """Does nothing to an attempt that has a sandbox. Raises Full."""
        if attempt.state in ("queued", "starting"):
            return
        with contextlib.suppress(Ended):
            await self.live(attempt.id)
            return
        lesson = await self.lesson_of(attempt)
        claim = await self._claim(lesson)
        async with self._admitting:
            if await self.site.database.write(attempts.revive, attempt.id, claim):
                self._supervise(
                    Tenancy(self.site, attempt.id, claim.sandbox_id, lesson), adopt=False
                )

    async def end(self, attempt_id: str) -> None:
        if supervisor := self.supervisor(attempt_id):
            await supervisor.end()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Take over from the last server, and on leaving let go of sandboxes without ending any."""
        await self._reconcile()
        reaper = asyncio.create_task(self._reap())
        try:
            yield
        finally:
            reaper.cancel()
            await asyncio.wait([reaper])
            await asyncio.gather(*[each.let_go() for each in self._supervisors.values()])

    async def _claim(self, lesson: Lesson) -> Claim:
        return Claim(
            sandbox_id=new_id(),
            toolchain=await asyncio.to_thread(self.site.fleet.fingerprint, spec_for(lesson)),
            term=self.site.new_term(lesson),
            limit=self.site.options.max_sandboxes,
        )

    def _supervise(self, tenancy: Tenancy, *, adopt: bool) -> None:
        supervisor = self._supervisors[tenancy.attempt_id] = Supervisor(tenancy, adopt=adopt)

        def forget(_task: object) -> None:
            if self._supervisors.get(tenancy.attempt_id) is supervisor:
                del self._supervisors[tenancy.attempt_id]

        supervisor.task.add_done_callback(forget)
        tenancy.announce()

    async def _reap(self) -> None:
        while True:
            await asyncio.sleep(REAP_EVERY)
            try:
                await self._reconcile()
            except Exception:
                log.exception("The reaper failed, and will try again.")

    async def _reconcile(self) -> None:
        """Give every live attempt a supervisor, and destroy every sandbox that has none."""
        fleet = self.site.fleet
        running = await fleet.running()
        async with self._admitting:
            supervised = set(self._supervisors)
            for attempt in await self.site.database.read(attempts.live):
                if attempt.id not in supervised:
                    await self._recover(attempt, running)
            kept = {supervisor.tenancy.sandbox_id for supervisor in self._supervisors.values()}
        for orphan in running - kept:
            await fleet.destroy(orphan)

    async def _recover(self, attempt: Attempt, running: set[str]) -> None:
        assert attempt.sandbox_id, "a live attempt names its sandbox"
        lesson = await self.lesson_of(attempt)
        tenancy = Tenancy(self.site, attempt.id, attempt.sandbox_id, lesson)
        if attempt.state == "ready" and attempt.sandbox_id in running:
            self._supervise(tenancy, adopt=True)
            return
        await self.site.fleet.destroy(attempt.sandbox_id)
        if attempt.state != "ready" and attempt.max_expires_at > datetime.now(UTC):
            await tenancy.change(attempts.requeue, sandbox_id := new_id())
            self._supervise(Tenancy(self.site, attempt.id, sandbox_id, lesson), adopt=False)
        else:
            cause = "It ended while the server was not running."
            await tenancy.change(attempts.end, why_over(attempt) or "died", cause)
