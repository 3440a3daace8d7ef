"""Keeping the right spares, out of visitors' way, and handing each to one of them."""

import asyncio
import contextlib
import logging
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence

from labs.model import Lesson
from sandbox.errors import SandboxError
from web.attempts.tenancy import Site
from web.catalogue import Catalogue
from web.pool.demand import Demand
from web.pool.spare import Spare
from web.racing import alongside

log = logging.getLogger(__name__)

COURTESY = 5
"""Seconds after a visitor's arrival in which no spare is begun."""
SURVEY_EVERY = 5
"""Seconds between looks for edited lessons."""
TICK = 0.25
RETRY_FAILED, RETRY_DIED, RETRY_AT_MOST = 120, 1, 6 * 3600
"""Seconds until a lesson gets another spare. They double until one is handed out."""


class Pool:
    def __init__(self, site: Site, taken: Callable[[], int]) -> None:
        """`taken` is how many sandboxes visitors have, or are queued for."""
        self._site = site
        self._taken = taken
        self._demand = Demand()
        self._booked: Sequence[Lesson] = ()
        self._spares: list[Spare] = []
        self._in_hand: set[str] = set()
        self._endings: set[asyncio.Task[None]] = set()
        self._last_visit = -math.inf
        self._setbacks = Counter[str]()
        self._retry_at: dict[str, float] = {}
        site.metrics.pool_ready.set_function(lambda: sum(bool(s.ready) for s in self._spares))

    @property
    def ids(self) -> set[str]:
        """The sandboxes that the pool answers for."""
        return {spare.id for spare in self._spares} | self._in_hand

    def book(self, lessons: Sequence[Lesson]) -> None:
        """From now on keep a spare for each of these, besides and before the usual ones."""
        self._booked = lessons

    def ready(self, digest: str) -> int:
        """How many spares of a lesson's version could be handed out now."""
        return sum(bool(each.ready) for each in self._spares if each.lesson.digest == digest)

    @contextlib.asynccontextmanager
    async def running(self, catalogue: Catalogue) -> AsyncIterator[None]:
        try:
            async with alongside(self._tend(catalogue)):
                yield
        finally:
            for spare in list(self._spares):
                self._discard(spare)
            await asyncio.gather(*self._endings)

    @contextlib.asynccontextmanager
    async def offer(self, lesson: Lesson, lease: float) -> AsyncIterator[Spare | None]:
        """A live spare of this version, ready if one is. It is destroyed if the block fails."""
        self._demand.note(lesson.id)
        self._last_visit = time.monotonic()
        while fit := [spare for spare in self._spares if spare.lesson.digest == lesson.digest]:
            spare, given = max(fit, key=lambda spare: bool(spare.ready)), False
            self._spares.remove(spare)
            self._in_hand.add(spare.id)
            try:
                if await spare.release(lease):
                    yield spare
                    given = True
                    del self._setbacks[lesson.digest]
                    return
            finally:
                self._in_hand.remove(spare.id)
                if not given:
                    self._discard(spare)
        yield None

    async def make_way(self) -> None:
        """For a visitor who needs a start of their own: stop refilling, and free a sandbox."""
        self._last_visit = time.monotonic()
        for spare in [spare for spare in self._spares if not spare.ready]:
            self._discard(spare)
        while self._spares and self.room() < 1:
            self._discard(self._spares[-1])
        if self._endings and self.room() - len(self._endings) < 1:
            await asyncio.wait(self._endings)

    def room(self) -> int:
        return self._site.options.max_sandboxes - self._taken() - len(self.ids)

    async def _tend(self, catalogue: Catalogue) -> None:
        while True:
            try:
                lessons = await catalogue.lessons() if self._site.options.pool else []
                await self._tend_until_survey(lessons)
            except Exception:
                log.exception("The pool failed, and will try again.")
                await asyncio.sleep(SURVEY_EVERY)

    async def _tend_until_survey(self, lessons: list[Lesson]) -> None:
        for _ in range(int(SURVEY_EVERY / TICK)):
            current = {lesson.digest for lesson in (*lessons, *self._booked)}
            for spare in list(self._spares):
                if spare.task.done():
                    self._note_setback(spare)
                if spare.task.done() or spare.lesson.digest not in current:
                    self._discard(spare)
            if self._quiet():
                self._refill(lessons)
            await asyncio.sleep(TICK)

    def _quiet(self) -> bool:
        site = self._site
        return (
            time.monotonic() > self._last_visit + COURTESY
            and site.starts.calm.is_set()
            and not (site.checks.waiting or site.warming.locked() or self._endings)
            and all(spare.ready for spare in self._spares)
        )

    def _refill(self, lessons: list[Lesson]) -> None:
        """Make one change towards the spares that are wanted."""
        usual = {each.id: each for each in lessons if self._able(each)}
        wanted = [
            *filter(self._able, self._booked),
            *(usual[id] for id in self._demand.share(self._site.options.pool, list(usual))),
        ][: max(0, len(self._spares) + self.room())]
        lacking, surplus = Counter(lesson.digest for lesson in wanted), []
        for spare in self._spares:
            if lacking[spare.lesson.digest]:
                lacking[spare.lesson.digest] -= 1
            else:
                surplus.append(spare)
        if surplus:
            self._discard(surplus[-1])
        elif lesson := next((each for each in wanted if lacking[each.digest]), None):
            self._spares.append(Spare(self._site, lesson))

    def _able(self, lesson: Lesson) -> bool:
        return self._retry_at.get(lesson.digest, 0) <= time.monotonic()

    def _note_setback(self, spare: Spare) -> None:
        error, digest = spare.task.exception(), spare.lesson.digest
        base = RETRY_DIED if spare.ready else RETRY_FAILED
        delay = min(base * 2 ** self._setbacks[digest], RETRY_AT_MOST)
        self._setbacks[digest] += 1
        self._retry_at[digest] = time.monotonic() + delay
        log.warning(
            "A spare of lesson %s failed, and it gets no other for %d s: %s",
            *(spare.lesson.id, delay, error),
            exc_info=None if isinstance(error, SandboxError) else error,
        )

    def _discard(self, spare: Spare) -> None:
        async def destroy() -> None:
            try:
                await spare.destroy()
            except Exception:
                log.exception("A spare did not end cleanly, and is left to the reaper.")

        if spare in self._spares:
            self._spares.remove(spare)
        self._endings.add(ending := asyncio.create_task(destroy()))
        ending.add_done_callback(self._endings.remove)
