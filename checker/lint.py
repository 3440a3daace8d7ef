"""Everything that can be said against a lesson without a sandbox."""

import fnmatch
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from checker import signatures
from labs import aws
from labs.checks import AllCheck, AnyCheck, CallsCheck, Check, CloudCheck
from labs.document import Place
from labs.errors import Problem, suggestion
from labs.folder import CATALOG, LessonFolder
from labs.library import clashes
from labs.loader import read_lesson
from labs.model import Lesson
from labs.outline import checks_of
from labs.proofreading import proofread
from labs.reading import Reading, in_order
from labs.references import ARTICLES, References
from labs.tracks import read_tracks
from sandbox.errors import UnknownRelease
from sandbox.guest.layout import HOME
from sandbox.guest.localstack.operations import writes
from sandbox.guest.localstack.quotas import QUOTAS
from sandbox.guest.yandex.account import SERVICE as YANDEX
from sandbox.spec import NO_LOCALSTACK, SandboxSpec
from sandbox.toolchain.releases import resolve


def lint(folders: Sequence[Path], added: Collection[str] = ()) -> list[Problem]:
    """`added` names the operator's own providers."""
    problems = list(clashes(folders))
    for folder in folders:
        problems += review(read_lesson(folder), added)
    return list(dict.fromkeys(problems))


def review(reading: Reading, added: Collection[str] = ()) -> list[Problem]:
    proofread(reading)
    if lesson := reading.lesson:
        for place, message in (
            *_releases(lesson, added),
            *_calls(lesson),
            *_reach(lesson),
            *_absent(lesson),
        ):
            reading.report(place, message)
        if reading.whole:
            _warn_of_forgery(reading, lesson)
    return in_order(reading.problems + reading.slips)


def lint_shared(top: Path, known: Collection[str]) -> list[Problem]:
    """Of the tracks and the articles in a folder of lessons. `known` are the lessons' ids."""
    references = References(top, LessonFolder(top), [CATALOG / ARTICLES])
    references.articles(*(file.stem for file in (top / ARTICLES).glob("*.md")))
    return in_order(read_tracks([top], known)[1] + references.problems)


def _releases(lesson: Lesson, added: Collection[str]) -> Iterator[tuple[Place, str]]:
    needs = lesson.sandbox
    default = SandboxSpec(docker=needs.docker, yandex=needs.yandex)
    asked: list[tuple[Place, SandboxSpec]] = [
        *((("engine", i), replace(default, engines=(e,))) for i, e in enumerate(needs.engines)),
        *(
            (("providers", i), replace(default, providers=(p,)))
            for i, p in enumerate(needs.providers)
        ),
        (("localstack",), replace(default, localstack=needs.localstack)),
    ]
    for place, spec in asked:
        try:
            resolve(spec, added)
        except UnknownRelease as error:
            yield ("sandbox", *place), str(error)


def _absent(lesson: Lesson) -> Iterator[tuple[Place, str]]:
    """What needs a part that the lesson's sandbox does not have."""
    needs = lesson.sandbox
    has_aws = needs.localstack.strip().lower() != NO_LOCALSTACK
    no_aws = "This needs AWS, and the sandbox has no LocalStack. Set 'localstack: 4.14'."
    no_faults = "The simulator takes no faults. Remove them: it has quotas of its own."
    for place, check in checks_of(lesson):
        services = {call.partition(".")[0] for call in _named_by(check)}
        if YANDEX in services and not needs.yandex:
            yield place, "This needs the simulator. Set 'yandex: true' under 'sandbox'."
        elif needs.yandex and any(not fnmatch.fnmatchcase(YANDEX, each) for each in services):
            yield (
                place,
                "The simulator's calls begin with 'yandex.', as in yandex.GetInstance.",
            )
        elif services and not (has_aws or needs.yandex):
            yield place, no_aws
        if check.kind == "docker" and not needs.docker:
            yield place, "This needs a Docker daemon. Set 'docker: true' under 'sandbox'."
    for index, step in enumerate(lesson.steps):
        if step.faults and not has_aws:
            yield ("steps", index, "faults"), no_faults if needs.yandex else no_aws


def _named_by(check: Check) -> list[str]:
    if isinstance(check, CallsCheck):
        return [pattern.call for pattern in (*check.made, *check.not_made)]
    return [check.call] if isinstance(check, CloudCheck) else []


def _calls(lesson: Lesson) -> Iterator[tuple[Place, str]]:
    named: list[tuple[Place, str, Sequence[str]]] = []
    for index, service in enumerate(lesson.sandbox.services):
        if service not in aws.services():
            yield ("sandbox", "services", index), _no_service(service)
    for index, step in enumerate(lesson.steps):
        named += [(("steps", index, "faults", i), f.call, ()) for i, f in enumerate(step.faults)]
    for place, check in checks_of(lesson):
        if isinstance(check, CallsCheck):
            for key, patterns in ("made", check.made), ("not_made", check.not_made):
                named += [
                    ((*place, key, i), p.call, [*p.parameters]) for i, p in enumerate(patterns)
                ]
        elif isinstance(check, CloudCheck):
            yield from _cloud_call(place, check)
    for place, call, queries in named:
        if problem := _unknown(call):
            yield (*place, "call"), problem
        elif "*" not in call:
            yield from _members(
                (*place, "with"), call, queries, signatures.of(call).takes, "parameter"
            )


def _cloud_call(place: Place, check: CloudCheck) -> Iterator[tuple[Place, str]]:
    if "*" in check.call:
        yield (*place, "call"), "A 'cloud' check makes one call, so it can't hold '*'. Name it."
    elif problem := _unknown(check.call):
        yield (*place, "call"), problem
    elif writes(check.service, check.operation):
        cause = f"'{check.call}' writes, and a check may only read."
        yield (*place, "call"), f"{cause} To see that the student made it, use 'calls'."
    else:
        takes, gives, required = signatures.of(check.call)
        yield from _members((*place, "with"), check.call, [*check.parameters], takes, "parameter")
        yield from _members((*place, "expect"), check.call, [*check.expect], gives, "result")
        for name in required:
            if name not in check.parameters:
                yield (*place, "with"), f"'{check.call}' needs '{name}'. Add it under 'with'."


def _members(
    place: Place, call: str, queries: Sequence[str], known: Sequence[str], noun: str
) -> Iterator[tuple[Place, str]]:
    for query in queries:
        name = query.partition(".")[0].partition("[")[0]
        if name.isidentifier() and name not in known:
            yield (*place, query), f"'{call}' has no {noun} '{name}'. {suggestion(name, known)}"


def _unknown(call: str) -> str | None:
    service, _, operation = call.partition(".")
    if "*" in service:
        return None
    if not (operations := signatures.operations(service)):
        return _no_service(service)
    if fnmatch.filter(operations, operation):
        return None
    cloud = "The simulator" if service == YANDEX else "AWS"
    return f"{cloud} has no call '{call}'. {suggestion(operation, operations)}"


def _no_service(service: str) -> str:
    return f"AWS has no service '{service}'. {suggestion(service, aws.services())}"


def _reach(lesson: Lesson) -> Iterator[tuple[Place, str]]:
    """What a lesson may ask for, but no sandbox can give."""
    for index, step in enumerate(lesson.steps):
        for at, fault in enumerate(step.faults):
            known = not _unknown(fault.call)
            if fault.kind == "quota" and known and not fnmatch.filter(QUOTAS, fault.call):
                fix = f"These can: {', '.join(QUOTAS)}."
                yield ("steps", index, "faults", at), f"'{fault.call}' can't have a quota. {fix}"
    for place, check in checks_of(lesson):
        for key in "dir", "path", "file":
            path = getattr(check, key, None) or ""
            if path.startswith("/") and not f"{path}/".startswith(f"{HOME}/"):
                yield (*place, key), f"Checks see only {HOME}, and '{path}' is outside it. Move it."


def _warn_of_forgery(reading: Reading, lesson: Lesson) -> None:
    for index, step in enumerate(lesson.steps):
        for key, checks in ("checks", step.checks), ("overtaken", step.overtaken):
            if step.scored and checks and not any(map(_beyond_forging, checks)):
                reading.report(
                    ("steps", index, key),
                    f"Step '{step.id}' is scored, but a student can forge all the evidence "
                    f"of its '{key}'. Add a 'cloud' or 'quiz' check, or 'calls' with 'made', "
                    "or set 'points: 0'.",
                    severity="warning",
                )
                break


def _beyond_forging(check: Check) -> bool:
    if isinstance(check, AnyCheck):
        return all(map(_beyond_forging, check.checks))
    if isinstance(check, AllCheck):
        return any(map(_beyond_forging, check.checks))
    # Doing nothing satisfies `not_made`, so alone it vouches for no work.
    return bool(check.made) if isinstance(check, CallsCheck) else check.kind in ("cloud", "quiz")
