"""Finds the checks of a step that have never been seen to fail.

A step can fail and pass at the right moments while one of its checks holds whatever happens. So
each is tried alone: in an empty sandbox, in one with a broken configuration, at the step's start
and after each mistake, until it fails.
"""

import posixpath
from collections.abc import Iterator, Sequence

from checker.proof.stage import Stage
from checker.steps import Opening, Values
from labs.checks import (
    AllCheck,
    AnyCheck,
    CallsCheck,
    Check,
    CloudCheck,
    FileCheck,
    StateCheck,
    leaves,
)
from labs.matchers import match
from sandbox.client import Snapshot
from sandbox.tree import Entry

BROKEN = Entry(kind="file", data=b'resource   "broken" {\n')


class Doubts:
    def __init__(self, stage: Stage, values: Values) -> None:
        """`values` are those remembered once the step is passed."""
        self._stage = stage
        self._values = dict(values)
        self.checks = {n: check for n, check in _parts(stage.step.checks) if not _only_reads(check)}
        """Those not yet seen to fail, by a name for the author."""

    async def try_bare(self, empty: Snapshot) -> None:
        """Try them where nothing is done: in `empty`, with a broken file, and at the start."""
        for world in empty, _broken(self._stage, empty), None:
            if self.checks:
                await self._stage.reset(world)
                await self.try_here(Opening() if world else self._stage.opening)

    async def try_here(self, opening: Opening) -> None:
        opening = opening.model_copy(update={"values": self._values | opening.values})
        for name, check in list(self.checks.items()):
            if not await self._stage.holds(check, opening):
                del self.checks[name]


def is_guard(check: Check) -> bool:
    """Whether the check forbids something, and so fails only for a student who does that thing."""
    match check:
        case CallsCheck():
            return bool(check.not_made)
        case FileCheck():
            return check.absent
        case StateCheck():
            capped = check.count is not None and match(check.count, 10**6) is not None
            return check.absent or check.every or capped
        case CloudCheck():
            return check.error is not None or bool(check.expect)
        case AnyCheck() | AllCheck():
            return any(map(is_guard, check.checks))
    return check.kind in ("output", "config")


def _parts(checks: Sequence[Check], prefix: str = "") -> Iterator[tuple[str, Check]]:
    """Each check that must hold. An `any` is one, as it fails only as a whole."""
    for number, check in enumerate(checks, 1):
        if isinstance(check, AllCheck):
            yield from _parts(check.checks, f"{prefix}{number}.")
        else:
            yield f"check {prefix}{number} ({check.kind})", check


def _only_reads(check: Check) -> bool:
    """It is there to remember a value, and claims nothing."""
    return isinstance(check, CloudCheck) and bool(check.remember) and not check.expect


def _broken(stage: Stage, empty: Snapshot) -> Snapshot:
    workdir = stage.lesson.sandbox.workdir
    folders = {check.dir or "." for check in (*stage.step.checks, *leaves(stage.step.checks))}
    entries = dict(empty.files.entries)
    for folder in folders:
        if path := empty.files.resolve(posixpath.join(workdir, folder, "broken.tf")):
            entries[path] = BROKEN
            while path := posixpath.dirname(path):
                entries.setdefault(path, Entry(kind="folder", mode=0o755))
    return empty.model_copy(update={"files": empty.files.model_copy(update={"entries": entries})})
