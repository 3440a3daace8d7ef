"""Tests several lessons side by side."""

import asyncio
from collections.abc import Callable, Collection, Sequence

from checker.proof.results import Case, Proof
from checker.proof.stand_in import with_terraform_as_tofu
from checker.proof.walkthrough import prove
from checker.steps import spec_for
from labs.model import Lesson
from sandbox.fleet import Fleet
from sandbox.toolchain.releases import resolve


def on_releases(
    lesson: Lesson, engine: str | None, localstack: str | None, added: Collection[str] = ()
) -> Lesson:
    """The lesson with another first engine, or another LocalStack. Raises UnknownRelease."""
    own = lesson.sandbox
    engines = own.engines
    if engine:
        alike = (each for each in engines if _has_tofu([each]) == _has_tofu([engine]))
        replaced = next(alike, engines[0])
        engines = (engine, *(each for each in engines if each != replaced))
    needs = own.model_copy(update={"engines": engines, "localstack": localstack or own.localstack})
    spec = resolve(spec_for(lesson.model_copy(update={"sandbox": needs})), added)
    needs = needs.model_copy(update={"engines": spec.engines, "localstack": spec.localstack})
    if _has_tofu(own.engines) and not _has_tofu(spec.engines):
        lesson = with_terraform_as_tofu(lesson)
    return Lesson.model_validate(dict(lesson) | {"sandbox": needs})


def _has_tofu(engines: Sequence[str]) -> bool:
    return any("tofu" in engine.lower() for engine in engines)


async def prove_all(
    fleet: Fleet, lessons: Sequence[Lesson], jobs: int, progress: Callable[[str, Case], None]
) -> list[Proof]:
    """The results are in the order given."""
    turns = asyncio.Semaphore(jobs)

    async def in_turn(lesson: Lesson) -> Proof:
        async with turns:
            return await prove(fleet, lesson, lambda case: progress(lesson.id, case))

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(in_turn(lesson)) for lesson in lessons]
    return [task.result() for task in tasks]
