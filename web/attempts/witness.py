"""Telling an attempt's class, if it has one, of its work and its verdicts."""

import asyncio
import hashlib
from datetime import datetime

from checker.verdicts import StepVerdict
from labs.model import Lesson
from web.attempts.recorder import Recorder, Sight
from web.attempts.tenancy import Tenancy
from web.attempts.turn import Turn
from web.classes import marks, records
from web.classes.marks import Judgement, Work


class Witness:
    def __init__(self, tenancy: Tenancy, recorder: Recorder, turn: Turn) -> None:
        self._tenancy = tenancy
        self._database = tenancy.site.database
        self._recorder = recorder
        self._turn = turn
        self._in_class: bool | None = None

    async def in_class(self) -> bool:
        if self._in_class is None:
            link = await self._database.read(records.class_attempt, self._tenancy.attempt_id)
            self._in_class = link is not None
        return self._in_class

    async def saw(self, at: datetime, *, requested: bool) -> None:
        """Keep the work that has just been stored, if it is the student's and at rest."""
        if self._is_students() and self._recorder.whole and await self.in_class():
            work = await self._work(at, requested)
            if self._is_students() and (requested or work.checkpoint is self._recorder.latest):
                await self._database.write(marks.keep, self._tenancy.sandbox_id, work)

    async def heard(
        self, lesson: Lesson, sight: Sight, verdict: StepVerdict, began: datetime, requested: bool
    ) -> None:
        if await self.in_class():
            judgement = Judgement(lesson, await asyncio.to_thread(_digest, sight), verdict)
            work = await self._work(began, requested)
            await self._database.write(marks.hear, self._tenancy.sandbox_id, work, judgement)

    def _is_students(self) -> bool:
        """Not while a solution or a lesson's script is changing it."""
        return self._turn.activity in (None, "checking")

    async def _work(self, at: datetime, requested: bool) -> Work:
        latest = self._recorder.latest
        return Work(latest, await asyncio.to_thread(_digest, Sight.of(latest)), at, requested)


def _digest(sight: Sight) -> str:
    assert isinstance(sight.work, tuple)
    files, *logs = sight.work
    return hashlib.sha256(repr((sorted(files), logs)).encode()).hexdigest()
