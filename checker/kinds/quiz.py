"""`quiz`: the student's answer. A failure never gives the right one away."""

from collections.abc import Sequence

from checker.findings import Finding, failed, passed
from checker.verdicts import say
from labs.checks import QuizCheck

UNANSWERED = say("quiz.unanswered")


def verdict(check: QuizCheck, given: Sequence[str]) -> Finding:
    chosen = {text.strip() for text in given} - {""}
    if not chosen:
        return failed(UNANSWERED)
    if check.options:
        right = chosen == set(check.answer)
    else:
        right = len(chosen) == 1 and _plain(chosen.pop()) in map(_plain, check.answer)
    if right:
        return passed(say("quiz.holds"))
    return failed(say("quiz.wrong_set" if check.options and check.answer[1:] else "quiz.wrong"))


def _plain(typed: str) -> str:
    return " ".join(typed.strip("`").casefold().split())
