"""What can be wrong with a lesson."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Literal


@dataclass(frozen=True, order=True)
class Problem:
    file: Path
    line: int | None
    message: str
    """The cause, then the fix."""
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.severity}: {self.message}"


class LessonError(Exception):
    """A lesson is invalid, or cannot be found."""


class InvalidLesson(LessonError):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


class LessonNotFound(LessonError):
    """No lesson has this id or path."""


class UndefinedName(LessonError):
    """A `{{ name }}` has no value yet."""

    def __init__(self, name: str) -> None:
        self.name = name
        super().__init__(f"'{{{{ {name} }}}}' has no value, because no check has remembered it.")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The nearest choice as a question, or else all of them if they are few."""
    by_case = {choice.lower(): choice for choice in choices}
    if near := get_close_matches(word.lower()[:100], by_case, n=1, cutoff=0.7):
        return f"Did you mean '{by_case[near[0]]}'?"
    if 0 < len(by_case) <= 25:
        return f"Choose from: {', '.join(by_case.values())}."
    return "Check its spelling."
