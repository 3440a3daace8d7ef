"""One open step in a sandbox, which can be played, judged and put back."""

from dataclasses import dataclass, field

from checker.playing import play
from checker.steps import Opening, check_step
from checker.verdicts import StepVerdict, Verdict
from labs.checks import Check, QuizCheck, leaves
from labs.model import Lesson, Solution, Step
from sandbox.client import Sandbox, Snapshot
from sandbox.errors import SandboxError
from sandbox.guest.layout import HOME


@dataclass
class Stage:
    sandbox: Sandbox
    lesson: Lesson
    index: int
    opening: Opening
    start: Snapshot
    side_effects: dict[str, None] = field(default_factory=dict)
    """What the checks have changed so far."""
    _answers: list[tuple[str, ...]] = field(default_factory=list)
    _output: str = ""
    _touched: bool = False

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    async def reset(self, snapshot: Snapshot | None = None) -> None:
        """Go back to the step's start, or to `snapshot`."""
        if snapshot or self._touched or self.side_effects:
            await self.sandbox.restore(snapshot or self.start)
        self.opening = self.opening.model_copy(update={"actions": ()})
        self._answers, self._output, self._touched = [], "", snapshot is not None

    async def play(self, solution: Solution) -> None:
        """Do as a student would, from the step's start."""
        await self.reset()
        self._touched = True
        played = await play(self.sandbox, self.lesson, self.index, self.opening, solution)
        self.opening, self._answers = played.opening, played.answers
        if done := played.done:
            ending = "ran out of time" if done.timed_out else f"ended with {done.exit_code}"
            printed = (done.stdout + done.stderr)[-4000:].decode(errors="replace")
            self._output = "\n".join([f"Its 'run' {ending}.", *printed.strip().splitlines()[-15:]])

    async def judge(self) -> StepVerdict:
        """Check the step, and note anything that checking changes. Raises SandboxError."""
        before = await self._footprint()
        verdict = await check_step(
            self.sandbox, self.lesson, self.index, self.opening, self._answers
        )
        if verdict.verdict == "error":
            raise SandboxError(verdict.word(reveal=True))
        after = await self._footprint()
        changed = (name for name in before | after if before.get(name) != after.get(name))
        self.side_effects |= dict.fromkeys(changed)
        return verdict

    async def alone(self, check: Check, opening: Opening) -> Verdict:
        """The verdict of one of the step's checks by itself."""
        given = {id(q): answer for q, answer in zip(self.step.quizzes, self._answers, strict=False)}
        answers = [given.get(id(q), ()) for q in leaves([check]) if isinstance(q, QuizCheck)]
        steps = list(self.lesson.steps)
        steps[self.index] = self.step.model_copy(update={"checks": (check,), "overtaken": ()})
        alone = self.lesson.model_copy(update={"steps": tuple(steps)})
        return (await check_step(self.sandbox, alone, self.index, opening, answers)).verdict

    def account(self, verdict: StepVerdict) -> str:
        """What the student would read, and what their commands printed."""
        return f"The student reads: {verdict.word(reveal=True)}\n{self._output}".strip()

    async def _footprint(self) -> dict[str, object]:
        # Marked calls can't write and all others are logged, so the log stands for the cloud.
        files = await self.sandbox.workspace.capture()
        history = await self.sandbox.workspace.history()
        return {
            "the cloud's call log": await self.sandbox.cloud.position(),
            "the log of engine commands": [command.number for command in history.commands],
        } | {f"{HOME}/{path}": (entry.mode, entry.digest) for path, entry in files.entries.items()}
