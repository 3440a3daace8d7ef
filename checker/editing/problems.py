"""The engine's errors and warnings, each at its place in a file."""

import contextlib
import posixpath
import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ValidationError

from checker.editing.formatting import Unparsable, formatted
from checker.evidence.diagnostics import Diagnostic, diagnostics, flat
from checker.evidence.folder import CONFIGURATION, Folder
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.guest.layout import HOME
from sandbox.probe import Copy
from sandbox.records import Completed

MAX_PROBLEMS = 100
MAX_WORDS = 2000
SECONDS = 60

_NEEDS_INIT = re.compile(r"\b(terraform|tofu) init\b|no package for|missing or corrupted")
_FRESH = {"TF_DATA_DIR": "/tmp/validation"}


@dataclass(frozen=True)
class Place:
    line: int
    column: int
    """Both count from 1. A column counts UTF-16 units, as a browser does."""


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "warning"]
    summary: str
    detail: str
    path: str | None = None
    """Relative to the home folder. None if the problem is the whole folder's."""
    start: Place | None = None
    end: Place | None = None
    """None if only the line is known."""


class _Position(BaseModel):
    line: int
    byte: int


class _Range(BaseModel):
    filename: str
    start: _Position
    end: _Position


class _Reported(BaseModel):
    severity: Literal["error", "warning"]
    summary: str
    detail: str = ""
    range: _Range | None = None


class _Report(BaseModel):
    diagnostics: list[_Reported] = []


async def folder_problems(sandbox: Sandbox, folder: Folder) -> list[Problem]:
    """What `validate` says of a copy, which is initialised first if the student's folder is not."""
    if not folder.configuration:
        return []
    async with sandbox.probe.copy(folder.tree) as copy:
        found = await _validate(copy, folder, {})
        if any(_NEEDS_INIT.search(flat(f"{each.summary} {each.detail}")) for each in found):
            init = await _run(copy, folder, ["init", "-backend=false", "-input=false"], _FRESH)
            found = (
                _printed(folder, init) if init.exit_code else await _validate(copy, folder, _FRESH)
            )
    if any(b"configuration_aliases" in data for data in folder.configuration.values()):
        # A module that is handed its providers lacks them only because it is judged alone.
        found = [each for each in found if each.summary != "Provider configuration not present"]
    return found


async def file_problems(sandbox: Sandbox, folder: Folder, name: str) -> list[Problem]:
    """The syntax errors of a file that `validate` does not read, such as one of variables."""
    try:
        await formatted(sandbox, folder.read(name) or b"")
    except Unparsable as failure:
        return [_on_line(error, folder.join(name)) for error in failure.errors[:MAX_PROBLEMS]]
    return []


def is_validated(name: str) -> bool:
    return name.endswith(CONFIGURATION)


async def _run(copy: Copy, folder: Folder, args: list[str], env: dict[str, str]) -> Completed:
    done = await copy.engine(
        folder.engine,
        [*args, "-no-color"],
        directory=f"{HOME}/{folder.path}",
        env=folder.env | env,
        timeout=SECONDS,
    )
    if done.timed_out or done.exit_code not in (0, 1):
        raise SandboxError(f"The engine did not finish '{args[0]}'.")
    return done


async def _validate(copy: Copy, folder: Folder, env: dict[str, str]) -> list[Problem]:
    done = await _run(copy, folder, ["validate", "-json"], env)
    with contextlib.suppress(ValidationError):
        reported = _Report.model_validate_json(done.stdout).diagnostics
        return [_placed(each, folder) for each in reported[:MAX_PROBLEMS]]
    return _printed(folder, done)


def _printed(folder: Folder, done: Completed) -> list[Problem]:
    errors = diagnostics(done.stderr.decode(errors="replace"))[:MAX_PROBLEMS]
    return [_on_line(error, error.file and _path(folder, error.file)) for error in errors]


def _on_line(error: Diagnostic, path: str | None) -> Problem:
    start = Place(error.line, 1) if path and error.line else None
    return Problem("error", error.summary[:MAX_WORDS], error.detail[:MAX_WORDS], path, start)


def _placed(reported: _Reported, folder: Folder) -> Problem:
    words = reported.severity, reported.summary[:MAX_WORDS], reported.detail[:MAX_WORDS]
    if not (span := reported.range):
        return Problem(*words)
    path = _path(folder, span.filename)
    data = folder.tree.read(path) or b""
    return Problem(*words, path, _place(data, span.start), _place(data, span.end))


def _path(folder: Folder, name: str) -> str:
    return posixpath.normpath(folder.join(name))


def _place(data: bytes, position: _Position) -> Place:
    """The engine's own columns count what a reader takes for one letter."""
    before = data[data.rfind(b"\n", 0, position.byte) + 1 : position.byte]
    units = len(before.decode("utf-8-sig", "replace").encode("utf-16-le")) // 2
    return Place(position.line, units + 1)
