"""Every attempt on this server: admitting, finding, ending and recovering them."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime

from sqlalchemy import Connection

from checker.steps import spec_for
from labs.model import Lesson
from sandbox.client import Sandbox
from sandbox.fleet import new_id
from sandbox.spec import SandboxSpec
from web import tokens
from web.attempts import transitions
from web.attempts.clock import GRACE, why_over
from web.attempts.live import Live
from web.attempts.loans import Loans
from web.attempts.retention import delete_old_attempts
from web.attempts.start import Start
from web.attempts.supervisor import Supervisor
from web.attempts.tenancy import Site, Tenancy
from web.errors import Ended
from web.languages import N_
from web.pool.pool import Pool
from web.pool.spare import Spare
from web.racing import alongside
from web.store import attempts, spares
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
        self.pool: Pool = Pool(site, lambda: len(self._supervisors) + self._loans.counted)
        self._loans: Loans = Loans(self.pool.room)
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

    def lesson_changed(self, attempt_id: str) -> None:
        """The store has moved the attempt to a mended lesson."""
        self.site.changes.announce(attempt_id)
        if supervisor := self.supervisor(attempt_id):
            supervisor.check_again()

    @contextlib.asynccontextmanager
    async def borrow(self, spec: SandboxSpec) -> AsyncIterator[Sandbox]:
        """A sandbox for the server's own use, which the reaper spares. It may wait for room."""
        async with self._loans.place() as id, self.site.fleet.sandbox(spec, id) as sandbox:
            yield sandbox

    async def create(
        self,
        lesson: Lesson,
        token: str,
        visitor: str,
        enlist: Callable[[Connection, str], None] | None = None,
    ) -> str:
        """The new attempt's id, which `enlist` is given in the same transaction. Raises Full."""
        id, hashes = secrets.token_hex(12), (tokens.hashed(token), tokens.hashed(visitor))

        def make(db: Connection, claim: Claim) -> None:
            attempts.create(db, id, lesson, *hashes, claim)
            if enlist:
                enlist(db, id)

        asked, lease = (
            time.monotonic(),
            min(self.site.idle_ttl(lesson), self.site.options.max_ttl).total_seconds() + 2 * GRACE,
        )
        with contextlib.suppress(spares.Taken):
            async with self.pool.offer(lesson, lease) as spare:
                if spare:
                    await self._move_into(spare, id, make)
                    if spare.ready:
                        self.site.metrics.starts.observe(time.monotonic() - asked)
                    return id
        claim = self._claim(lesson, new_id())
        async with self._admitting:
            await self.site.database.write(make, claim)
            await self._start(Tenancy(self.site, id, claim.sandbox_id, lesson))
        return id

    async def resume(self, attempt: Attempt, *, rewinding: int | None = None) -> None:
        """Does nothing to an attempt that has a sandbox. Raises Full.

        With `rewinding`, which names the open step, the sandbox begins where that step did.
        """
        if attempt.state in ("queued", "starting"):
            return
        with contextlib.suppress(Ended):
            await self.live(attempt.id)
            return
        lesson = await self.lesson_of(attempt)
        claim = self._claim(lesson, new_id())

        def revive(db: Connection) -> bool:
            if (revived := attempts.revive(db, attempt.id, claim)) and rewinding is not None:
                transitions.rewind(db, claim.sandbox_id, lesson, rewinding)
            return revived

        async with self._admitting:
            if await self.site.database.write(revive):
                await self._start(Tenancy(self.site, attempt.id, claim.sandbox_id, lesson))

    async def restart(self, attempt_id: str) -> None:
        """Move the work to a new sandbox, without giving up the slot. Raises Ended."""
        if not (supervisor := self.supervisor(attempt_id)):
            raise Ended

        async def start_anew() -> None:
            async with self._admitting:
                await self._start_anew(supervisor.tenancy)

        await supervisor.hand_over(start_anew)

    async def end(self, attempt_id: str) -> None:
        if supervisor := self.supervisor(attempt_id):
            await supervisor.end()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Take over from the last server, and on leaving let go of sandboxes without ending any."""
        await self.site.database.write(spares.clear)
        await self._reconcile()
        try:
            async with alongside(self._reap(), delete_old_attempts(self.site)):
                yield
        finally:
            await asyncio.gather(*[each.let_go() for each in self._supervisors.values()])

    def _claim(self, lesson: Lesson, sandbox_id: str) -> Claim:
        return Claim(
            sandbox_id=sandbox_id,
            toolchain=self.site.fleet.fingerprint(spec_for(lesson)),
            term=self.site.new_term(lesson),
            limit=self.site.options.max_sandboxes,
        )

    async def _move_into(
        self, spare: Spare, id: str, make: Callable[[Connection, Claim], None]
    ) -> None:
        """Raises Taken or Full. A spare that is not ready yet still saves the visitor time."""
        lesson, ready, claim = spare.lesson, spare.ready, self._claim(spare.lesson, spare.id)

        def take(db: Connection) -> None:
            spares.claim(db, spare.id, lesson.digest)
            make(db, claim)
            if ready:
                transitions.move_in(db, spare.id, lesson, ready.opening, ready.checkpoint)

        tenancy = Tenancy(self.site, id, spare.id, lesson)
        async with self._admitting:
            await self.site.database.write(take)
            live = ready and Live(tenancy, ready.sandbox, claim.term, ready.checkpoint)
            self._supervise(tenancy, live or spare.start)

    async def _start(self, tenancy: Tenancy) -> None:
        await self.pool.make_way()
        start = Start(self.site, tenancy.sandbox_id, tenancy.lesson, tenancy.attempt_id)
        self._supervise(tenancy, start)

    async def _start_anew(self, old: Tenancy) -> None:
        await old.change(attempts.requeue, sandbox_id := new_id())
        await self._start(Tenancy(self.site, old.attempt_id, sandbox_id, old.lesson))

    def _supervise(self, tenancy: Tenancy, origin: Start | Live | None) -> None:
        supervisor = self._supervisors[tenancy.attempt_id] = Supervisor(tenancy, origin)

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
            kept.update(self.pool.ids, self._loans.ids)
        for orphan in running - kept:
            await fleet.destroy(orphan)

    async def _recover(self, attempt: Attempt, running: set[str]) -> None:
        assert attempt.sandbox_id, "a live attempt names its sandbox"
        lesson = await self.lesson_of(attempt)
        tenancy = Tenancy(self.site, attempt.id, attempt.sandbox_id, lesson)
        if attempt.state == "ready" and attempt.sandbox_id in running:
            self._supervise(tenancy, None)
            return
        await self.site.fleet.destroy(attempt.sandbox_id)
        if attempt.state != "ready" and attempt.max_expires_at > datetime.now(UTC):
            await self._start_anew(tenancy)
        else:
            cause = N_("It ended while the server was not running.")
            await tenancy.change(attempts.end, why_over(attempt) or "died", cause)
