"""Looks for what would stop planlab from serving a lesson on this machine. Downloads nothing."""

import os
import shutil
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import web
from checker.steps import spec_for
from labs.library import Library
from planlab.settings import Settings
from sandbox.errors import SandboxError, UnknownRelease
from sandbox.fleet import Fleet, open_fleet
from sandbox.spec import SandboxSpec

_GIB = 1 << 30
_TOOLCHAIN_ROOM = 5 * _GIB
_SERVE = """
    docker pull --quiet nginx
    docker run --detach --publish 8080:80 nginx
    curl --silent --show-error --fail --retry 5 --retry-all-errors localhost:8080
"""


class Finding(NamedTuple):
    level: Literal["ok", "note", "missing"]
    subject: str
    text: str


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    yield _folder("data", settings.data)
    yield _folder("cache", settings.cache)
    yield _page()
    library = Library(settings.lesson_folders)
    for problem in library.problems():
        yield Finding("note", "lessons", str(problem))
    try:
        async with open_fleet(settings) as fleet:
            for finding in _backend(fleet, settings):
                yield finding
            lessons: dict[SandboxSpec, list[str]] = {}
            for lesson in library.lessons():
                # One trial for each toolchain, which these leave as it is.
                spec = replace(spec_for(lesson), services=(), workdir=SandboxSpec.workdir)
                lessons.setdefault(spec, []).append(lesson.id)
            for spec, ids in lessons.items():
                yield await _trial(fleet, spec, f"sandbox for {', '.join(ids)}", settings)
    except SandboxError as error:
        yield Finding("missing", "backend", str(error))


def _folder(name: str, path: Path) -> Finding:
    nearest = _nearest(path)
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        return Finding(
            "ok", name, f"{path}, with {shutil.disk_usage(nearest).free // _GIB} GiB free"
        )
    fix = f"Set PLANLAB_{name.upper()} to one that is."
    return Finding("missing", name, f"{nearest} is not a folder that this user can write to. {fix}")


def _page() -> Finding:
    if (Path(web.__file__).parent / "static/index.html").exists():
        return Finding("ok", "page", "built")
    return Finding("missing", "page", "It has not been built. Run scripts/serve, or reinstall.")


def _backend(fleet: Fleet, settings: Settings) -> Iterator[Finding]:
    fell_back = (settings.backend, fleet.backend.name) == ("auto", "local")
    why = ", because no Docker engine answers this user" if fell_back else ""
    yield Finding("ok", "backend", f"{fleet.backend.name}{why}")
    if reason := fleet.backend.unenforced:
        yield Finding("note", "limits", f"The server is for this machine only: {reason}.")
    else:
        yield Finding("ok", "limits", "memory, CPU, processes and disk are enforced")
    if settings.docker_lessons is None:
        yield Finding(
            "note",
            "Docker lessons",
            "A server that is open to others leaves them out, unless PLANLAB_DOCKER_LESSONS=1.",
        )


async def _trial(fleet: Fleet, spec: SandboxSpec, subject: str, settings: Settings) -> Finding:
    trials = {"runs": "terraform version"}
    if spec.has_aws:
        trials["LocalStack answers"] = "aws s3 ls"
    if spec.docker:
        trials["its Docker daemon serves a page"] = _SERVE
    try:
        if lacking := ", ".join(fleet.lacking(spec)):
            cramped = shutil.disk_usage(_nearest(settings.cache)).free < _TOOLCHAIN_ROOM
            fix = (
                f"Free {_TOOLCHAIN_ROOM // _GIB} GiB for the cache, then run" if cramped else "Run"
            )
            return Finding("missing", subject, f"Not downloaded: {lacking}. {fix} `planlab setup`.")
        async with fleet.sandbox(spec) as sandbox:
            done = await sandbox.workspace.run(["bash", "-ec", "\n".join(trials.values())])
    except UnknownRelease as error:
        return Finding("note", subject, str(error))
    except SandboxError as error:
        return Finding("missing", subject, str(error))
    if done.exit_code:
        fix = f"Delete {settings.cache}, then run `planlab setup`."
        if spec.docker:
            fix = "Load the kernel's modules `bridge` and `veth`, or set PLANLAB_DOCKER_LESSONS=0."
        return Finding("missing", subject, f"{done.stderr.decode(errors='replace').strip()} {fix}")
    return Finding("ok", subject, f"{done.stdout.decode().splitlines()[0]} {', '.join(trials)}")


def _nearest(path: Path) -> Path:
    return next(p for p in (path, *path.absolute().parents) if os.path.exists(p))
