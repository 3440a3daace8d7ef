"""What came of grading one submission. It is the same after a round trip through JSON."""

from gettext import NullTranslations
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from checker.verdicts import ENGLISH, CheckVerdict, Message, StepVerdict


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class StepResult(_Frozen):
    id: str
    title: str
    score: float
    max_score: float
    evidence: StepVerdict

    @property
    def passed(self) -> bool:
        return self.evidence.verdict == "pass"

    def word(self, translations: NullTranslations = ENGLISH) -> str:
        """Hidden checks speak too, unless the result has been `concealed`."""
        open_ = all(check.messages for check in self.evidence.checks if check.hidden)
        return self.evidence.word(translations, reveal=open_)


class Run(_Frozen):
    """The lesson's `submission.run`."""

    exit_code: int | None
    """None if it was cut off."""
    output: str
    """The end of what it printed."""


class Result(_Frozen):
    status: Literal["graded", "error"]
    """`error` is the platform's fault. Files that are refused are `graded`, with no points."""
    score: float | None
    """None for an `error`, which must never be taken for a zero."""
    max_score: float
    steps: tuple[StepResult, ...] = ()
    problems: tuple[Message, ...] = ()
    """Why the files were refused, why their run failed, or what the `error` was."""
    notes: tuple[Message, ...] = ()
    """What was left out of the files, or changed in them."""
    run: Run | None = None
    seconds: float = 0

    def concealed(self) -> Self:
        """For a student: of a hidden check, only its verdict and the author's `message` stay."""
        steps = []
        for step in self.steps:
            checks = tuple(
                CheckVerdict(kind="", verdict=c.verdict, messages=(), advice=c.advice, hidden=True)
                if c.hidden
                else c
                for c in step.evidence.checks
            )
            evidence = step.evidence.model_copy(update={"checks": checks, "remembered": {}})
            steps.append(step.model_copy(update={"evidence": evidence}))
        return self.model_copy(update={"steps": tuple(steps)})
