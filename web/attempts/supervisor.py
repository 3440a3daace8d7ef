"""The life of one attempt's sandbox, from the queue to its end."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from checker.steps import SetupFailed, spec_for
from sandbox.errors import CloudDown, SandboxError, SandboxGone
from web.attempts import transitions
from web.attempts.clock import why_over
from web.attempts.live import LAST_COPY, Live
from web.attempts.start import Start
from web.attempts.tenancy import Tenancy
from web.errors import Ended
from web.languages import N_
from web.racing import first
from web.states import Activity, EndReason, Phase
from web.store import attempts, snapshots

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, tenancy: Tenancy, origin: Start | Live | None) -> None:
        """`origin` is a sandbox on its way, a spare, or None to adopt the last server's."""
        self.tenancy = tenancy
        self._start = origin if isinstance(origin, Start) else None
        self._live = origin if isinstance(origin, Live) else None
        self._adopted = origin is None
        self._settled = asyncio.Event()
        """Clear while the sandbox is starting or ending."""
        self._deleted = asyncio.Event()
        self._why_deleted: EndReason = "deleted"
        self._successor: Callable[[], Awaitable[None]] | None = None
        self.task = asyncio.create_task(self._run())

    @property
    def phase(self) -> Phase | None:
        return self._start.phase if self._start else None

    @property
    def place(self) -> int | None:
        """In the queue of starts."""
        return self.tenancy.site.starts.place(self.tenancy.sandbox_id)

    @property
    def activity(self) -> Activity | None:
        queued = self.tenancy.site.checks.place(self.tenancy.attempt_id)
        doing = self._live.progress.turn.activity if self._live else None
        return doing or ("checking" if queued else None)

    @property
    def memory_kills(self) -> int:
        return self._live.memory_kills if self._live else 0

    def check_again(self) -> None:
        if self._live:
            self._live.check_again()

    async def live(self) -> Live:
        """Wait out a start or an end. Raises Ended, by when the last snapshot is stored."""
        await self._settled.wait()
        if self._live is None:
            raise Ended
        return self._live

    async def end(self, reason: EndReason = "deleted") -> None:
        self._why_deleted = reason
        self._successor = None
        self._deleted.set()
        await asyncio.wait([self.task])

    async def hand_over(self, successor: Callable[[], Awaitable[None]]) -> None:
        """End the sandbox, but call `successor` in place of ending the attempt."""
        if not self._deleted.is_set():
            self._successor = successor
            self._deleted.set()
        await asyncio.wait([self.task])

    async def let_go(self) -> None:
        """Store the work, and leave the sandbox to its lease, for the next server to adopt."""
        if not self._settled.is_set() and self._live:
            await asyncio.wait([self.task], timeout=2 * LAST_COPY)  # it is ending
        live = self._live
        self.task.cancel()
        await asyncio.wait([self.task])
        if live:
            await live.save_last()

    async def _run(self) -> None:
        tenancy, cause = self.tenancy, None
        try:
            try:
                reason = await first(self._stay(), self._until_deleted())
            except Exception as error:
                known = isinstance(error, SandboxError)
                log.warning("Attempt %s failed: %s", tenancy.attempt_id, error, exc_info=not known)
                cause = _cause(error)
                began = self._live or self._adopted
                reason = (why_over(await tenancy.attempt()) or "died") if began else "start-failed"
            self._settled.clear()
            if self._live:
                await self._live.wind_up()
            await self._stop_starting()
            try:
                await tenancy.site.fleet.destroy(tenancy.sandbox_id)
            finally:
                if self._successor:
                    await self._successor()
                else:
                    await tenancy.change(attempts.end, reason, cause)
        except Exception:
            log.exception(
                "Attempt %s did not end cleanly, and is left to the reaper.", tenancy.attempt_id
            )
        finally:
            self._live = None
            self._settled.set()
            await self._stop_starting()

    async def _stop_starting(self) -> None:
        if self._start:
            await self._start.close()

    async def _until_deleted(self) -> EndReason:
        await self._deleted.wait()
        return self._why_deleted

    async def _stay(self) -> EndReason:
        if self._live is None:
            self._live = await (self._await(self._start) if self._start else self._adopt())
        self._settled.set()
        return await self._live.run(new=not self._adopted)

    async def _adopt(self) -> Live:
        tenancy, site = self.tenancy, self.tenancy.site
        latest = await site.database.read(snapshots.load, tenancy.attempt_id, "latest")
        assert latest, "a ready attempt has a snapshot"
        sandbox = site.fleet.adopt(tenancy.sandbox_id, spec_for(tenancy.lesson))
        return Live(tenancy, sandbox, (await tenancy.attempt()).term, latest)

    async def _await(self, start: Start) -> Live:
        tenancy, site, asked = self.tenancy, self.tenancy.site, time.monotonic()
        start.changed = tenancy.announce
        await site.starts.wait(tenancy.sandbox_id)
        await tenancy.note(attempts.set_state, "starting")
        furnished = await start.task
        live = Live(tenancy, furnished.sandbox, site.new_term(tenancy.lesson), furnished.checkpoint)
        await live.clock.renew()
        await tenancy.change(
            transitions.move_in, tenancy.lesson, furnished.opening, furnished.checkpoint
        )
        site.metrics.starts.observe(time.monotonic() - asked)
        return live


def _cause(error: Exception) -> str | None:
    """What a visitor may read. The rest can hold a lesson's secrets or the host's paths."""
    match error:
        case SetupFailed():
            return N_("The lesson's setup failed.")
        case CloudDown() if "out of memory" in str(error):
            return N_(
                "LocalStack, your practice cloud, was killed, most likely for lack of memory."
                " Large uploads can do that. Its resources come back as they were last saved."
            )
        case CloudDown():
            return N_(
                "LocalStack, your practice cloud, crashed. This is not your mistake."
                " Its resources come back as they were last saved."
            )
        case SandboxGone():
            return N_("It was stopped, or ran out of memory.")
    return None
