"""Whether a lesson's parts agree: its ids, its `{{ names }}`, its answers and its buttons."""

from collections.abc import Iterator, Sequence
from typing import Any

from labs import limits
from labs.checks import AllCheck, AnyCheck, Check, leaves
from labs.document import Place
from labs.errors import suggestion
from labs.hiding import hidden_leaves, is_hidden
from labs.model import Lesson, Step
from labs.outline import solutions_of
from labs.templates import PLACEHOLDER

Finding = tuple[Place, str, str]
"""Where, the cause with its fix, and text on the very line."""


def review(lesson: Lesson, whole: bool) -> Iterator[Finding]:
    """Unless `whole`, the lesson has stand-ins, so what is missing from it proves nothing."""
    yield from _ids(lesson, whole)
    yield from _Names(lesson).findings.values()
    if whole:
        for index, step in enumerate(lesson.steps):
            yield from _solutions(("steps", index), step)


def _ids(lesson: Lesson, whole: bool) -> Iterator[Finding]:
    earlier: list[str] = []
    for index, step in enumerate(lesson.steps):
        if step.id in earlier:
            cause = f"Duplicate id '{step.id}': step {earlier.index(step.id) + 1} has it too."
            yield ("steps", index, "id"), f"{cause} Rename one.", ""
        for required in step.requires if whole else ():
            if required not in earlier:
                cause = f"No earlier step has the id '{required}'."
                yield ("steps", index, "requires"), f"{cause} {suggestion(required, earlier)}", ""
        earlier.append(step.id)
    for scored in lesson.submission.steps if lesson.submission and whole else ():
        if scored not in earlier:
            cause = f"No step has the id '{scored}'."
            yield ("submission", "steps"), f"{cause} {suggestion(scored, earlier)}", ""


def _solutions(place: Place, step: Step) -> Iterator[Finding]:
    if not step.checks:
        for key in "overtaken", "alternatives", "mistakes":
            if getattr(step, key):
                yield (*place, key), f"'{key}' needs the step to have 'checks'. Add some.", ""
    labels = [action.label for action in step.actions]
    for here, solution in solutions_of(place, step):
        for label in solution.actions:
            if label not in labels:
                cause = f"The step has no action labelled '{label}'."
                yield (*here, "actions"), f"{cause} {suggestion(label, labels)}", ""
        answers = step.answers_of(solution)
        if len(answers) > len(step.quizzes):
            yield (*here, "answer"), "There are more answers than quizzes. Remove some.", ""
        for quiz, answer in zip(step.quizzes, answers, strict=False):
            for text in answer if quiz.options else ():
                if text not in quiz.options:
                    cause = f"'{text}' is not the text of an option."
                    yield (*here, "answer"), f"{cause} {suggestion(text, quiz.options)}", ""


class _Names:
    """Follows the lesson in order, with the names that every student is sure to have by then."""

    def __init__(self, lesson: Lesson) -> None:
        self.findings: dict[tuple[Place, str], Finding] = {}
        self._somewhere = {
            name
            for step in lesson.steps
            for check in leaves((*step.checks, *step.overtaken))
            for name in getattr(check, "remember", ())
        }
        self._secret = {
            name
            for step in lesson.steps
            for check in hidden_leaves(step)
            for name in getattr(check, "remember", ())
        }
        known: set[str] = set()
        opening = lesson.model_dump(include={"title", "summary", "introduction", "setup"})
        self._uses((), opening, known)
        for index, step in enumerate(lesson.steps):
            place = ("steps", index)
            self._uses(place, step.model_dump(exclude={"checks", "overtaken", "success"}), known)
            self._step(place, step, known, hidden=True)
            # A class's students go through the lesson without its hidden checks.
            known = self._step(place, step, known, hidden=False)
            self._uses((*place, "success"), step.success, known)
        closing = {"recap", "commands", "concepts", "submission"}
        self._uses((), lesson.model_dump(include=closing), known)

    def _step(self, place: Place, step: Step, known: set[str], hidden: bool) -> set[str]:
        passed = self._checks((*place, "checks"), step.checks, known, hidden)
        if step.overtaken:
            passed &= self._checks((*place, "overtaken"), step.overtaken, known, hidden)
        return passed

    def _checks(
        self, place: Place, checks: Sequence[Check], known: set[str], hidden: bool
    ) -> set[str]:
        for index, check in enumerate(checks):
            if hidden or not is_hidden(check):
                known = self._check((*place, index, check.kind), check, known, hidden)
        return set(known)

    def _check(self, place: Place, check: Check, known: set[str], hidden: bool) -> set[str]:
        self._uses(place, check.model_dump(exclude={"checks"}), known)
        if isinstance(check, AllCheck):
            return self._checks(place, check.checks, known, hidden)
        if isinstance(check, AnyCheck):
            branches = enumerate(check.checks)
            return set.intersection(
                *(self._check((*place, i, c.kind), c, known, hidden) for i, c in branches)
            )
        return known | set(getattr(check, "remember", ()))

    def _uses(self, place: Place, written: Any, known: set[str]) -> None:
        if isinstance(written, dict):
            for key, value in written.items():
                self._uses((*place, key), key, known)
                self._uses((*place, key), value, known)
        elif isinstance(written, list | tuple):
            for index, value in enumerate(written):
                self._uses((*place, index), value, known)
        elif isinstance(written, str):
            for use in PLACEHOLDER.finditer(written):
                if use[1] not in known and len(self.findings) <= limits.PROBLEMS:
                    finding = place, self._undefined(use[0], use[1], known), use[0]
                    self.findings[place, use[0]] = finding

    def _undefined(self, written: str, name: str, known: set[str]) -> str:
        if name in self._secret:
            return (
                f"'{written}' is remembered by a hidden check, so only later hidden checks of that"
                " step can use it. Move 'remember' to a check that is not hidden."
            )
        if name in self._somewhere:
            return (
                f"'{written}' may be undefined here. Remember it in an earlier check, "
                "and also in that step's 'overtaken' and in each branch of an 'any'."
            )
        fix = suggestion(name, sorted(known)) if known else "Add it to an earlier 'remember'."
        return f"'{written}' is undefined. {fix} For plain text, write \\{written}."
