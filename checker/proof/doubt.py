"""Finds the checks of a step that have never been seen to fail.

A step can fail and pass at the right moments while one of its checks holds whatever happens. So
each is tried alone: in an empty sandbox, in one with a broken configuration, at the step's start
and after each mistake, until it fails.
"""

import posixpath
from collections.abc import Iterator, Sequence

from checker.proof.stage import Stage
from checker.steps import Opening, Values
from labs.checks import AllCheck, Check, CloudCheck, HttpCheck, ScriptCheck, leaves
from sandbox.client import Snapshot
from sandbox.tree import Entry

BROKEN = Entry(kind="file", data=b'resource   "broken" {\n')


class Doubts:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.values: Values = {}
        """Those remembered once the step is passed."""
        parts = dict(_parts(stage.step.checks))
        # A lone check fails when its step does.
        self.checks = {n: c for n, c in parts.items() if len(parts) > 1 and not _only_reads(c)}
        """Those not yet seen to fail, by a name for the author."""

    async def try_first(self) -> None:
        """A server that a solution starts outlives a restore, so these are tried before it."""
        for name, check in list(self.checks.items()):
            live = any(isinstance(leaf, HttpCheck | ScriptCheck) for leaf in leaves([check]))
            if live and await self._stage.alone(check, self._stage.opening) == "fail":
                del self.checks[name]

    async def try_bare(self, empty: Snapshot) -> None:
        """Try them where nothing is done: in `empty`, with a broken file, and at the start."""
        for world in empty, _broken(self._stage, empty), None:
            if self.checks:
                await self._stage.reset(world)
                await self.try_here(Opening() if world else self._stage.opening)

    async def try_here(self, opening: Opening) -> None:
        opening = opening.model_copy(update={"values": {**self.values, **opening.values}})
        for name, check in list(self.checks.items()):
            if await self._stage.alone(check, opening) != "pass":
                del self.checks[name]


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
