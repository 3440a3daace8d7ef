"""The lessons that this server offers: those, uploaded or not, that its toolchain can run."""

import asyncio
import contextlib
import copy
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Self

from checker.steps import spec_for
from labs.library import Library
from labs.model import Lesson
from labs.tracks import Track
from sandbox.errors import SandboxError, UnknownRelease
from sandbox.fleet import Fleet
from web.errors import NotFound
from web.racing import alongside

log = logging.getLogger(__name__)


async def _none() -> list[Lesson]:
    return []


class Catalogue:
    """Each call sees the author's latest edits. Why a lesson is left out is logged once."""

    def __init__(
        self,
        library: Library,
        fleet: Fleet,
        uploaded: Callable[[], Awaitable[list[Lesson]]] = _none,
    ) -> None:
        self._uploaded = uploaded
        self._library = library
        self._fleet = fleet
        self._reported: set[str] = set()
        self._visible: Callable[[Lesson], bool] = lambda _lesson: True

    def seen(self, visible: Callable[[Lesson], bool]) -> Self:
        """The same catalogue, but that no other lesson exists in it."""
        view = copy.copy(self)
        view._visible = visible
        return view

    async def lessons(self) -> list[Lesson]:
        return (await asyncio.to_thread(self._survey, await self._uploaded()))[0]

    async def get(self, id: str) -> Lesson:
        lesson = await asyncio.to_thread(self._library.get, id)
        lesson = lesson or next((each for each in await self._uploaded() if each.id == id), None)
        if lesson and self._visible(lesson):
            with contextlib.suppress(UnknownRelease):
                self._fleet.fingerprint(spec_for(lesson))
                return lesson
        raise NotFound(f"There is no lesson {id!r}.")

    async def tracks(self) -> list[Track]:
        """In order, each with only those of its lessons that are on offer, if it has any."""
        return (await asyncio.to_thread(self._survey))[1]

    async def after(self, id: str) -> Lesson | None:
        """The next lesson in this one's track, or else the first of the next track."""
        lessons, tracks = await asyncio.to_thread(self._survey)
        offered = {lesson.id: lesson for lesson in lessons}
        course = [each for track in tracks for each in track.lessons]
        later = course[course.index(id) :] if id in course else []
        return next((offered[each] for each in later if each != id), None)

    @contextlib.asynccontextmanager
    async def prepared(self, prefetch: bool) -> AsyncIterator[None]:
        """Build what the first lesson needs, and with `prefetch` the rest while the block runs.

        Raises SandboxError only if no lesson can run.
        """
        lessons, tracks = await asyncio.to_thread(self._survey)
        course = [id for track in tracks for id in track.lessons]
        ahead = sorted(lessons, key=lambda each: [*course, each.id].index(each.id))
        while ahead and (failure := await self._prepare(ahead.pop(0))):
            if not ahead:
                raise failure

        async def fetch() -> None:
            for lesson in ahead if prefetch else ():
                await self._prepare(lesson)

        async with alongside(fetch()):
            yield

    async def _prepare(self, lesson: Lesson) -> SandboxError | None:
        try:
            await self._fleet.prepare(spec_for(lesson))
        except SandboxError as error:
            log.warning("The toolchain for lesson %s was not built: %s", lesson.id, error)
            return error
        return None

    def _survey(self, uploaded: Iterable[Lesson] = ()) -> tuple[list[Lesson], list[Track]]:
        stock = self._library.stock()
        offered, problems = [], [str(problem) for problem in stock.problems]
        for lesson in stock.lessons:
            try:
                self._fleet.fingerprint(spec_for(lesson))
                offered.append(lesson)
            except UnknownRelease as error:
                problems.append(f"Lesson {lesson.id} is left out: {error}")
        self._report(problems)
        taken = {lesson.id for lesson in stock.lessons}
        for lesson in uploaded:
            with contextlib.suppress(UnknownRelease):
                self._fleet.fingerprint(spec_for(lesson))
                offered += [] if lesson.id in taken else [lesson]
        visible = {lesson.id: lesson for lesson in offered if self._visible(lesson)}
        return [*visible.values()], [
            replace(track, lessons=ids)
            for track in stock.tracks
            if (ids := tuple(id for id in track.lessons if id in visible))
        ]

    def _report(self, problems: Iterable[str]) -> None:
        # In place, since every view shares the set.
        new = (found := set(problems)) - self._reported
        self._reported.intersection_update(found)
        self._reported.update(new)
        for problem in sorted(new):
            log.warning("%s", problem)
