"""A step as far as its hidden checks have no say in it."""

from collections.abc import Iterable, Iterator, Sequence

from labs.checks import AllCheck, AnyCheck, Check, Leaf, QuizCheck, leaves
from labs.model import Lesson, Step


def hidden_leaves(step: Step) -> list[Leaf]:
    return [leaf for leaf, hidden in _labelled((*step.checks, *step.overtaken)) if hidden]


def has_hidden(step: Step) -> bool:
    return bool(hidden_leaves(step))


def without_hidden(lesson: Lesson, index: int, answers: Sequence[Sequence[str]]) -> Lesson:
    """For checking step `index`. A hidden quiz stays in its place, and takes any answer."""
    step = lesson.steps[index]
    if not has_hidden(step):
        return lesson
    given = {id(quiz): answer for quiz, answer in zip(step.quizzes, answers, strict=False)}

    def visible(checks: Iterable[Check]) -> Iterator[Check]:
        for check in checks:
            if is_hidden(check):
                for quiz in leaves([check]):
                    if isinstance(quiz, QuizCheck):
                        answer = tuple(given.get(id(quiz)) or quiz.answer)
                        lenient = {"answer": answer, "hidden": False, "message": None}
                        yield quiz.model_copy(update=lenient)
            elif not isinstance(check, AllCheck):
                yield check
            elif members := tuple(visible(check.checks)):
                yield check.model_copy(update={"checks": members})

    # What is left of `overtaken` could pass a student who has done nothing.
    whole = not any(hidden for _, hidden in _labelled(step.overtaken))
    shown = {"checks": tuple(visible(step.checks)), "overtaken": step.overtaken if whole else ()}
    steps = (*lesson.steps[:index], step.model_copy(update=shown), *lesson.steps[index + 1 :])
    return lesson.model_copy(update={"steps": steps})


def is_hidden(check: Check) -> bool:
    """The verdict of `any` would tell that of a hidden member, so the whole group is hidden."""
    if isinstance(check, AnyCheck) and any(hidden for _, hidden in _labelled(check.checks)):
        return True
    return check.hidden


def _labelled(checks: Iterable[Check]) -> Iterator[tuple[Leaf, bool]]:
    for check in checks:
        hidden = is_hidden(check)
        if isinstance(check, AllCheck) and not hidden:
            yield from _labelled(check.checks)
        else:
            yield from ((leaf, hidden) for leaf in leaves([check]))
