"""`planlab test` for an uploaded lesson, as a task of the grading queue."""

import asyncio
from dataclasses import dataclass

from sqlalchemy import Connection

from checker.grading.grader import Lend
from checker.proof.results import Case
from checker.proof.walkthrough import prove
from web.attempts.registry import Registry
from web.grading import tasks
from web.grading.tasks import Task
from web.uploads import records

MINUTES = 60
RETRIES = 1


@dataclass(frozen=True)
class _Borrowing:
    sandbox: Lend


async def run(registry: Registry, task: Task) -> None:
    store, cases = registry.site.database, list[Case]()
    lesson = await store.read(records.under_test, task.upload_id or "")
    try:
        async with asyncio.timeout(MINUTES * 60):
            await prove(_Borrowing(registry.borrow), lesson, cases.append)
    except TimeoutError:
        cases.append(Case("", f"is tested within {MINUTES} minutes", "failed"))
    await store.write(_conclude, task, cases)


def _conclude(db: Connection, task: Task, cases: list[Case]) -> None:
    seen = {case.status for case in cases}
    state: records.State = (
        "rejected" if "failed" in seen else "error" if "error" in seen else "accepted"
    )
    if state == "error" and task.errors < RETRIES:
        tasks.postpone(db, task)
    elif tasks.finish(db, task):
        records.conclude(db, task.upload_id or "", state, cases)
