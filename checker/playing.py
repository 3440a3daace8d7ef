"""Playing an author's solutions in a sandbox, as a student would."""

from dataclasses import dataclass

from checker.steps import Opening, Values, check_step, open_step, perform, run_action
from labs.model import Lesson, Solution
from labs.templates import fill_text
from sandbox.client import Sandbox
from sandbox.errors import SandboxError
from sandbox.records import Completed


@dataclass(frozen=True)
class Played:
    opening: Opening
    """Without the calls of the buttons that were pressed."""
    answers: list[tuple[str, ...]]
    done: Completed | None


def answers_given(
    lesson: Lesson, index: int, work: Solution, values: Values
) -> list[tuple[str, ...]]:
    step = lesson.steps[index]
    return [
        answer if quiz.options else tuple(fill_text(text, values) for text in answer)
        for quiz, answer in zip(step.quizzes, step.answers_of(work), strict=False)
    ]


async def play(
    sandbox: Sandbox, lesson: Lesson, index: int, opening: Opening, work: Solution
) -> Played:
    """Raises SetupFailed."""
    labels, values = [action.label for action in lesson.steps[index].actions], opening.values
    await perform(sandbox, Solution(run=work.before), values)
    for label in work.actions:
        span = await run_action(sandbox, lesson, index, labels.index(label), values)
        opening = opening.without(span)
    answers = answers_given(lesson, index, work, values)
    return Played(opening, answers, await perform(sandbox, work, values))


async def solve(sandbox: Sandbox, lesson: Lesson, steps: range, opening: Opening) -> Values | None:
    """Play `steps`, the first of which has just opened, and give all that they remember.

    None if a solution does not pass its step. Raises SandboxError if that can't be told.
    """
    values: Values = opening.values
    for index in steps:
        step = lesson.steps[index]
        if index != steps.start:
            opening = await open_step(sandbox, lesson, index, values)
        played = await play(sandbox, lesson, index, opening, step.solution or Solution())
        if step.checks:
            verdict = await check_step(sandbox, lesson, index, played.opening, played.answers)
            if verdict.verdict == "error":
                raise SandboxError(verdict.word(reveal=True))
            if verdict.verdict != "pass":
                return None
            values = verdict.remembered
    return values
