"""Walks a lesson, giving each check and each piece of prose with its place in the YAML."""

from collections.abc import Iterator, Sequence

from labs.checks import Check, Group, QuizCheck
from labs.document import Place
from labs.model import Lesson, Solution, Step


def checks_under(place: Place, checks: Sequence[Check]) -> Iterator[tuple[Place, Check]]:
    """Groups too, each before its members."""
    for index, check in enumerate(checks):
        yield (here := (*place, index, check.kind)), check
        if isinstance(check, Group):
            yield from checks_under(here, check.checks)


def checks_of(lesson: Lesson) -> Iterator[tuple[Place, Check]]:
    for index, step in enumerate(lesson.steps):
        yield from checks_under(("steps", index, "checks"), step.checks)
        yield from checks_under(("steps", index, "overtaken"), step.overtaken)


def solutions_of(place: Place, step: Step) -> Iterator[tuple[Place, Solution]]:
    """The solution, the alternatives and the mistakes."""
    if step.solution:
        yield (*place, "solution"), step.solution
    for key, others in ("alternatives", step.alternatives), ("mistakes", step.mistakes):
        for index, other in enumerate(others):
            yield (*place, key, index), other


def prose_of(lesson: Lesson) -> Iterator[tuple[Place, str]]:
    for key in "summary", "introduction", "recap":
        yield (key,), getattr(lesson, key) or ""
    for key in "commands", "concepts":
        yield from (((key, name), text) for name, text in getattr(lesson, key).items())
    for index, step in enumerate(lesson.steps):
        yield ("steps", index, "text"), step.text
        yield ("steps", index, "success"), step.success or ""
        for number, hint in enumerate(step.hints):
            yield ("steps", index, "hints", number), hint
    for place, check in checks_of(lesson):
        yield (*place, "message"), check.message or ""
        if isinstance(check, QuizCheck):
            yield (*place, "question"), check.question
            yield from (((*place, "options", at), text) for at, text in enumerate(check.options))


def messages_of(step: Step) -> list[str]:
    """Each different `message`, in the order of `checks_under`."""
    checks = checks_under((), (*step.checks, *step.overtaken))
    return list(dict.fromkeys(check.message for _, check in checks if check.message))
