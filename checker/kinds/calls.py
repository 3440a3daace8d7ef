"""`calls`: the AWS calls that the student has made since the step opened."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from checker.comparing import difference, differences
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.findings import Finding, failed, passed
from checker.masking import Document
from checker.verdicts import Message, say
from labs.checks import CallPattern, CallsCheck
from sandbox.cloud import Call


async def judge(check: CallsCheck, evidence: Evidence, folder: Folder) -> Finding:
    return await decide(verdict, check, await students_calls(evidence))


async def students_calls(evidence: Evidence) -> list[Call]:
    opening = evidence.opening
    logged = await evidence.once("calls", lambda: evidence.sandbox.cloud.calls(opening.calls))
    return [
        call
        for call in logged
        if not any(after < call.number <= last for after, last in opening.actions)
    ]


def verdict(check: CallsCheck, calls: Sequence[Call]) -> Finding:
    for pattern in check.not_made:
        for call in calls:
            if _fits(pattern, call):
                return failed(say("calls.made", call=_name(call)))
    for pattern in check.made:
        named = [call for call in calls if _is_named(pattern, call)]
        if not named:
            return failed(say("calls.not_made", call=pattern.call), minor=True)
        if wrong := min((_faults(pattern, call) for call in reversed(named)), key=len):
            return failed(say("calls.differs", call=pattern.call), *wrong, minor=True)
    if check.in_order:
        firsts = [next(call for call in calls if _fits(each, call)) for each in check.made]
        for first, second in pairwise(firsts):
            if second.number < first.number:
                return failed(say("calls.order", first=_name(first), second=_name(second)))
    return passed(say("calls.holds"))


def _fits(pattern: CallPattern, call: Call) -> bool:
    return _is_named(pattern, call) and not _faults(pattern, call)


def _name(call: Call) -> str:
    return f"{call.service}.{call.operation}"


def _is_named(pattern: CallPattern, call: Call) -> bool:
    return fnmatchcase(_name(call), pattern.call)


def _faults(pattern: CallPattern, call: Call) -> list[Message]:
    """A call that failed did nothing, so it counts only for a pattern that asks for its error."""
    wrong = differences(pattern.parameters, Document(call.parameters))
    if pattern.error is None:
        return [*wrong, say("calls.failed", code=call.error)] if call.error else wrong
    return wrong + difference("error", pattern.error, call.error)
