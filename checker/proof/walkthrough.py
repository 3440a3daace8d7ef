"""Plays one lesson from start to end, and records each claim that holds or does not."""

import time
from collections.abc import Callable

from checker.grading.grader import Lender
from checker.grading.marking import scored_steps
from checker.proof.doubt import Doubts
from checker.proof.guards import is_guard
from checker.proof.haste import invites_haste, strands
from checker.proof.results import Case, Proof, Status, unsaid
from checker.proof.stage import Stage
from checker.proof.submissions import prove_grading
from checker.steps import SetupFailed, Values, open_step, prepare, spec_for
from labs.model import Lesson, Mistake
from labs.templates import fill_text
from sandbox.client import Sandbox, Snapshot
from sandbox.errors import SandboxError
from sandbox.tree import Tree


async def prove(
    fleet: Lender, lesson: Lesson, progress: Callable[[Case], None] = lambda case: None
) -> Proof:
    """Never raises for a fault of the lesson or of the sandbox: each is a case."""
    walk = _Walkthrough(lesson, progress)
    try:
        async with fleet.sandbox(spec_for(lesson)) as sandbox:
            await walk.through(sandbox)
        if walk.sound and invites_haste(lesson):
            async with fleet.sandbox(spec_for(lesson)) as sandbox:
                await walk.hastily(sandbox)
    except SetupFailed as error:
        walk.record("setup and actions succeed", "failed", str(error))
    except SandboxError as error:
        walk.record("the sandbox and its checks work", "error", str(error))
    walk.skip_the_rest()
    if lesson.submission:
        await walk.through_grading(fleet)
    return walk.proof


class _Walkthrough:
    def __init__(self, lesson: Lesson, progress: Callable[[Case], None]) -> None:
        needs = lesson.sandbox
        cloud = f", LocalStack {needs.localstack}" if spec_for(lesson).has_aws else ""
        self.proof = Proof(f"{lesson.id} ({needs.engines[0]}{cloud})")
        self._lesson = lesson
        self._progress = progress
        self._ahead = [step.id for step in lesson.steps]
        self._step = ""
        self._graded = scored_steps(lesson)[-1:]
        self._solved: Tree | None = None if self._graded else Tree()
        self._clock = time.monotonic()

    def record(self, claim: str, status: Status, detail: str = "") -> None:
        started, self._clock = self._clock, time.monotonic()
        self.proof.cases.append(Case(self._step, claim, status, detail, self._clock - started))
        self._progress(self.proof.cases[-1])

    def skip_the_rest(self) -> None:
        for step in self._ahead:
            self._step = step
            self.record("is reached", "skipped", "The lesson stopped before this step.")

    async def through(self, sandbox: Sandbox) -> None:
        empty = await sandbox.snapshot()
        await prepare(sandbox, self._lesson)
        self.record("the sandbox is set up", "passed")
        values: Values | None = {}
        for index in range(len(self._lesson.steps)):
            if values is None:
                return
            self._step = self._ahead.pop(0)
            opening = await open_step(sandbox, self._lesson, index, values)
            stage = Stage(sandbox, self._lesson, index, opening, await sandbox.snapshot())
            values = await self._prove_step(stage, empty)

    @property
    def sound(self) -> bool:
        return not self._ahead and all(case.status != "failed" for case in self.proof.cases)

    async def hastily(self, sandbox: Sandbox) -> None:
        self._step = ""
        stuck = await strands(sandbox, self._lesson)
        self.record("an early apply strands nobody", "warning" if stuck else "passed", stuck or "")

    async def through_grading(self, fleet: Lender) -> None:
        self._step = "submission"
        if self._solved is None:
            self.record("is graded", "skipped", "The lesson stopped before it was solved.")
            return
        async for claim in prove_grading(fleet, self._lesson, self._solved):
            self.record(*claim)

    async def _prove_step(self, stage: Stage, empty: Snapshot) -> Values | None:
        """Leave the step solved, and give the values for the next. None if it can't be solved."""
        step = stage.step
        if not step.checks:
            if step.solution:
                await stage.play(step.solution)
            self.record("opens, with nothing to check", "passed")
            return stage.opening.values

        before = await stage.judge()
        how = "Its 'overtaken' checks pass" if before.note else "The step passes"
        self._expect(
            "fails before its solution",
            before.verdict == "fail",
            f"{how} with no work done. Check for something that only the student's work brings."
            if before.verdict == "pass"
            else stage.account(before),
        )
        if not step.solution:
            detail = "The step has no 'solution', so nothing shows that it can be passed. Add one."
            self.record("has a solution", "failed" if step.scored else "warning", detail)
            return None

        doubts = Doubts(stage)
        await doubts.try_first()
        await stage.play(step.solution)
        after = await stage.judge()
        solved = await stage.sandbox.snapshot()
        self._expect(
            "passes after its solution",
            after.verdict == "pass" and not after.note,
            "Only its 'overtaken' checks pass. The solution must satisfy 'checks'."
            if after.note
            else stage.account(after),
        )
        for number, alternative in enumerate(step.alternatives, 1):
            await stage.play(alternative)
            verdict = await stage.judge()
            claim = f"alternative '{alternative.name or number}' passes"
            self._expect(claim, verdict.verdict == "pass", stage.account(verdict))
        # Single checks are worth doubting once the step works.
        works = (before.verdict, after.verdict) == ("fail", "pass")
        doubts.values = after.remembered
        if not works:
            doubts.checks.clear()
        await doubts.try_bare(empty)
        for number, mistake in enumerate(step.mistakes, 1):
            await self._prove_mistake(stage, mistake, f"mistake '{mistake.name or number}' fails")
            await doubts.try_here(stage.opening)
        changed = ", ".join(stage.side_effects)
        self._expect("checks change nothing", not changed, f"Checking changed {changed}.")
        if after.verdict != "pass":
            return None

        if step in self._graded:
            self._solved = solved.files
        if works:
            self._record_doubts(doubts)
        if self._ahead:
            await stage.reset(solved)
        return after.remembered

    async def _prove_mistake(self, stage: Stage, mistake: Mistake, claim: str) -> None:
        await stage.play(mistake)
        verdict = await stage.judge()
        if verdict.verdict == "pass":
            how = "passes through 'overtaken'" if verdict.note else "passes the step"
            self.record(claim, "failed", f"The mistake {how}. Add a check that catches it.")
            return
        wanted = (fill_text(text, stage.opening.values) for text in mistake.says)
        missing = unsaid(wanted, verdict.word(reveal=True))
        self._expect(
            claim, verdict.verdict == "fail" and not missing, missing + stage.account(verdict)
        )

    def _record_doubts(self, doubts: Doubts) -> None:
        for name, check in doubts.checks.items():
            if is_guard(check):
                detail = "No mistake trips this guard, so a slip in it would go unseen. Add one."
                self.record(f"{name} is seen to fail", "warning", detail)
            else:
                detail = (
                    "It can't fail: it holds in an empty sandbox, with a broken configuration, "
                    "before the solution and after each mistake. Tighten it, or add a mistake "
                    "that it catches."
                )
                self.record(f"{name} can fail", "failed", detail)
        if not doubts.checks:
            self.record("each check can fail", "passed")

    def _expect(self, claim: str, holds: bool, otherwise: str) -> None:
        self.record(claim, "passed" if holds else "failed", "" if holds else otherwise)
