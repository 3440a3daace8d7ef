"""Judges all of a submission's steps on one set of evidence, so that they share a plan."""

import contextlib
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Any

from checker.evidence.folder import Folder
from checker.evidence.gathering import ENGINE_SECONDS, Evidence
from checker.findings import Concluded
from checker.grading.marking import failure, judged_steps
from checker.judging import judge_step
from checker.opening import Opening
from checker.outcomes import judge_leaf
from checker.patience import Overtime, within
from checker.steps import opening_now, writes_state
from checker.verdicts import StepVerdict, say
from labs.checks import AllCheck, AnyCheck, Check, CloudCheck, DockerCheck, OutputCheck, StateCheck
from labs.hiding import without_hidden
from labs.model import Lesson, Step
from labs.templates import Values
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.records import Completed
from sandbox.tree import Tree


class _Patient(Evidence):
    """A plan runs the student's code too, and one that hangs is their failure."""

    seconds: float

    async def engine(
        self,
        folder: Folder,
        args: Sequence[str],
        env: Mapping[str, str] | None = None,
        tree: Tree | None = None,
    ) -> Completed:
        containers = await self.probe(tree), self.sandbox.cloud.container
        try:
            return await within(self.seconds, containers, super().engine(folder, args, env, tree))
        except Overtime:
            raise Concluded("fail", say("grading.cut_off", seconds=f"{self.seconds:g}")) from None


class Examiner:
    def __init__(self, sandbox: Sandbox, lesson: Lesson, seconds: float) -> None:
        self._sandbox, self._lesson = sandbox, lesson
        self._seconds = min(seconds, ENGINE_SECONDS * 0.8)
        self._judged = judged_steps(lesson)
        last = lesson.steps.index(self._judged[-1])
        self._reached = lesson.steps[: last + 1]
        self._found: dict[str, Values] = {step.id: {} for step in self._reached}
        self._opening = Opening()

    async def before(self) -> Values:
        """Call it after `setup`. Gives the values that can be remembered already."""
        self._opening = await opening_now(self._sandbox, {})
        values: Values = {}
        async with self._evidence() as evidence:
            for step in self._reached[:-1]:
                values = {**values, **await self._remember(step, evidence, values, loosely=False)}
        return values

    async def after(self, visible_only: bool) -> dict[str, StepVerdict]:
        """Each is `pass` or `fail`. Raises SandboxError."""
        verdicts: dict[str, StepVerdict] = {}
        values: Values = {}
        async with self._evidence() as evidence:
            for index, step in enumerate(self._reached):
                own: Values = {}
                if step is not self._reached[-1]:
                    await self._remember(step, evidence, values, loosely=False)
                    own = await self._remember(step, evidence, values, loosely=True)
                if step in self._judged:
                    evidence.opening = self._opening.model_copy(update={"values": dict(values)})
                    shown = (
                        without_hidden(self._lesson, index, ()) if visible_only else self._lesson
                    )
                    verdicts[step.id] = _settled(await judge_step(shown.steps[index], evidence))
                values = {**values, **own}
        return verdicts

    async def _remember(
        self, step: Step, evidence: Evidence, values: Values, loosely: bool
    ) -> Values:
        """The first value found for a name stays. `loosely`, a check's `expect` need not hold."""
        for check, dir in _remembering((*step.checks, *step.overtaken), None):
            found = self._found[step.id]
            if not check.remember.keys() <= found.keys():
                changes: dict[str, Any] = {"expect": {}} if loosely else {}
                changes |= {"refresh": False} if isinstance(check, StateCheck) else {}
                eased = check.model_copy(update=changes)
                outcome = await judge_leaf(eased, evidence, {**values, **found}, True, dir)
                if outcome.finding and outcome.finding.verdict == "error":
                    raise SandboxError(" ".join(each.word() for each in outcome.finding.messages))
                self._found[step.id] = {**outcome.remembered, **found}
        return self._found[step.id]

    @contextlib.asynccontextmanager
    async def _evidence(self) -> AsyncIterator[Evidence]:
        async with contextlib.AsyncExitStack() as stack:
            evidence = _Patient(
                self._sandbox, self._opening, (), writes_state(self._lesson), (), stack
            )
            evidence.seconds = self._seconds
            yield evidence


def _remembering(
    checks: Sequence[Check], dir: str | None
) -> Iterator[tuple[StateCheck | CloudCheck | DockerCheck | OutputCheck, str | None]]:
    for check in checks:
        if isinstance(check, AllCheck | AnyCheck):
            yield from _remembering(check.checks, check.dir or dir)
        elif (
            isinstance(check, StateCheck | CloudCheck | DockerCheck | OutputCheck)
            and check.remember
        ):
            yield check, check.dir or dir


def _settled(verdict: StepVerdict) -> StepVerdict:
    """Nobody will check again: what would be waited out in a lesson is decided here."""
    first = verdict.checks[0] if verdict.checks else None
    if first and first.messages and first.messages[0].id == "error.undefined":
        return failure(say("grading.lacks", name=first.messages[0].values["name"]))
    if verdict.verdict == "error":
        raise SandboxError(verdict.word())
    if verdict.verdict == "busy":
        return failure(say("grading.busy"))
    return verdict
