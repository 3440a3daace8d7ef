"""The workers that take tasks from the queue, each in a sandbox of its own."""

import asyncio
import contextlib
import logging
import shutil
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from sqlalchemy import Connection

from checker.grading.grader import grade
from checker.grading.results import Result
from checker.grading.work import Work
from labs.model import Lesson
from web.attempts.registry import Registry
from web.classes import records
from web.classes.lessons import pinned
from web.errors import NotFound
from web.grading import hand_ins, jobs, regrading, submissions, tasks
from web.grading.submissions import Submission
from web.grading.tasks import Task
from web.options import ServerOptions
from web.racing import alongside
from web.uploads import testing

log = logging.getLogger(__name__)

PAUSE = 0.5
DEFERENCE = 20
"""Seconds for which a task waits for students' starts and checks to be over."""
LONGEST_SWEEP = 600
RETRIES = {"dry_run": 0, "batch": 1, "regrade": 1}
"""Of a task that ends in an `error`. A class's hand-in is tried for until it has a score."""


def incoming(options: ServerOptions) -> Path:
    """Where uploads lie while they are read. The system's own folder may be in memory."""
    return options.data.expanduser().absolute() / "incoming"


class Graders:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._site = registry.site
        self._store = registry.site.database

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Take over what the last server had in hand."""
        folder = incoming(self._site.options)
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
        await asyncio.to_thread(folder.mkdir, mode=0o700, exist_ok=True)
        await self._store.write(jobs.remove_unreceived)
        await self._store.write(tasks.recover)
        lanes = [True, *[False] * self._site.options.max_graders]
        async with alongside(self._sweep(), *map(self._work, lanes)):
            yield

    async def _work(self, awaited: bool) -> NoReturn:
        """One worker is kept for what students await, so that no batch can hold it up."""
        while True:
            try:
                if not await self._store.read(tasks.any_ready, awaited):
                    await asyncio.sleep(PAUSE)
                    continue
                if not awaited:
                    await self._give_way()
                if task := await self._store.jot(tasks.claim, awaited):
                    await self._do(task)
            except Exception:
                log.exception("The grading queue could not be read.")
                await asyncio.sleep(10 * PAUSE)

    async def _give_way(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DEFERENCE):
                await self._site.starts.calm.wait()
                await self._site.checks.calm.wait()

    async def _do(self, task: Task) -> None:
        try:
            if task.kind == "test":
                await testing.run(self._registry, task)
                return
            lesson, work = await self._store.read(_brief, task)
            dry = task.kind == "dry_run"
            result = await grade(self._registry.borrow, lesson, work, visible_only=dry)
            if result.status == "error":
                cause = result.problems[0].word()
                log.warning("Submission %s was not graded: %s", task.submission_id, cause)
            await self._store.write(_conclude, task, lesson, result)
        except Exception as error:
            if not isinstance(error, NotFound):  # it was deleted, and its task with it
                log.exception("Task %d of the grading queue failed.", task.id)
            await self._postpone(task)

    async def _postpone(self, task: Task) -> None:
        """A claim that is not given back would hold the task until the next start."""
        while True:
            with contextlib.suppress(Exception):
                return await self._store.write(tasks.postpone, task)
            await asyncio.sleep(10 * PAUSE)

    async def _sweep(self) -> NoReturn:
        kept = self._site.options.keep_jobs
        while True:
            try:
                await self._store.jot(jobs.remove_old, datetime.now(UTC) - kept)
            except Exception:
                log.exception("Old grading jobs were not deleted. The next round will try again.")
            await asyncio.sleep(min(kept.total_seconds() / 4, LONGEST_SWEEP))


def _lesson(db: Connection, sent: Submission) -> Lesson:
    if sent.job_id:
        return jobs.lesson_of(db, sent.job_id)
    return pinned(db, records.assignment(db, sent.assignment_id or "").lesson_digest)


def _brief(db: Connection, task: Task) -> tuple[Lesson, Work]:
    sent = submissions.whole(db, task.submission_id or 0)
    return _lesson(db, sent), submissions.work(db, sent.id)


def _conclude(db: Connection, task: Task, lesson: Lesson, result: Result) -> None:
    sent = submissions.whole(db, task.submission_id or 0)
    if _lesson(db, sent).digest != lesson.digest:  # it was mended meanwhile
        tasks.release(db, task)
    elif result.status == "error" and task.errors < RETRIES.get(task.kind, task.errors + 1):
        tasks.postpone(db, task)
    elif not tasks.finish(db, task):
        return
    elif task.regrade_id:
        regrading.propose(db, task.regrade_id, sent.id, lesson, result)
    else:
        submissions.record(db, sent.id, result, lesson.digest)
        if sent.job_id:
            jobs.graded(db, sent.job_id, sent.id)
        elif sent.kind != "dry_run":
            hand_ins.decide(db, sent, lesson, result)
