"""Which steps of a lesson are scored, and what their verdicts are worth."""

from collections.abc import Mapping

from checker.grading.formats.sheet import Sheet
from checker.grading.results import StepResult
from checker.verdicts import CheckVerdict, Message, StepVerdict, say
from labs.model import Lesson, Step


def scored_steps(lesson: Lesson) -> list[Step]:
    """Empty if the lesson has nothing to grade."""
    named = lesson.submission.steps if lesson.submission else ()
    steps = [step for step in lesson.steps if step.scored]
    return [step for step in steps if step.id in named] if named else steps[-1:]


def judged_steps(lesson: Lesson) -> list[Step]:
    """The scored steps and all that they require, in the lesson's order."""
    wanted = {step.id for step in scored_steps(lesson)}
    for step in reversed(lesson.steps):
        if step.id in wanted:
            wanted.update(step.requires)
    return [step for step in lesson.steps if step.id in wanted]


def sheet_of(lesson: Lesson) -> Sheet:
    steps = scored_steps(lesson)
    most = round(sum(step.points for step in steps), 6)
    return Sheet(lesson.title, most, tuple(step.id for step in steps))


def marked(lesson: Lesson, verdicts: Mapping[str, StepVerdict]) -> tuple[StepResult, ...]:
    """`verdicts` has one for each of the `judged_steps`."""
    final: dict[str, StepVerdict] = {}
    titles = {step.id: step.title for step in lesson.steps}
    for step in judged_steps(lesson):
        unmet = [titles[id] for id in step.requires if final[id].verdict != "pass"]
        final[step.id] = verdicts[step.id]
        if unmet and final[step.id].verdict == "pass":
            final[step.id] = failure(say("grading.requires", step=unmet[0]))
    return tuple(
        StepResult(
            id=step.id,
            title=step.title,
            score=step.points if final[step.id].verdict == "pass" else 0,
            max_score=step.points,
            evidence=final[step.id],
        )
        for step in scored_steps(lesson)
    )


def failure(message: Message) -> StepVerdict:
    whole = CheckVerdict(kind="", verdict="fail", messages=(message,))
    return StepVerdict(verdict="fail", checks=(whole,))
