"""Judges one check of any kind, and sorts out whose fault it is if that can't be done."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any

from checker.dead_ends import dead_end
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence
from checker.findings import Concluded, Deferred, Finding
from checker.kinds import (
    calls,
    cloud,
    config,
    docker,
    file,
    fmt,
    git,
    http,
    output,
    plan,
    quiz,
    ran,
    script,
    state,
    validate,
)
from checker.verdicts import Advice, Message, say
from labs.checks import Check, CloudCheck, Leaf, PlanCheck, QuizCheck
from labs.errors import UndefinedName
from labs.filling import fill_check
from labs.templates import Values, fill_text, names
from sandbox.errors import CloudDown, SandboxError, SandboxGone

JUDGES: dict[str, Callable[[Any, Evidence, Folder], Awaitable[Finding]]] = {
    "calls": calls.judge,
    "cloud": cloud.judge,
    "config": config.judge,
    "docker": docker.judge,
    "file": file.judge,
    "fmt": fmt.judge,
    "git": git.judge,
    "http": http.judge,
    "output": output.judge,
    "plan": plan.judge,
    "ran": ran.judge,
    "script": script.judge,
    "state": state.judge,
    "validate": validate.judge,
}
_BUSY = Finding("busy", (say("busy"),))


@dataclass(frozen=True)
class Outcome:
    kind: str
    finding: Finding | None
    """None if the check has not been judged."""
    remembered: Values = field(default_factory=dict)
    partial: bool = False
    """The probe would tell more."""
    lacks: str | None = None
    """The `{{ name }}` that kept the check from being judged."""
    advice: Advice | None = None
    hidden: bool = False
    dead_end: Message | None = None

    @property
    def passed(self) -> bool:
        return self.finding is not None and self.finding.verdict == "pass"


async def judge_leaf(
    check: Leaf, evidence: Evidence, values: Values, probe: bool, dir: str | None
) -> Outcome:
    evidence.may_probe = probe
    try:
        if isinstance(check, QuizCheck):
            finding = quiz.verdict(fill_check(check, values), evidence.answer_to(check))
            if finding.verdict == "fail" and (number := evidence.number_of(check)):
                finding = finding.adding([say("quiz.which", number=number)])
        else:
            folder = await evidence.folder(dir and fill_text(dir, values))
            filled = await asyncio.to_thread(fill_check, check, values)
            finding = await _unless_busy(filled, evidence, folder)
            if isinstance(check, CloudCheck) and isinstance(filled, CloudCheck):
                finding = cloud.attributed(finding, check, filled)
            if finding.verdict == "fail":
                why = await dead_end(check, filled, values, finding, evidence, folder)
                return Outcome(check.kind, finding, finding.remembered, dead_end=why)
    except Deferred as deferred:
        return Outcome(check.kind, None, deferred.remembered, partial=True)
    except UndefinedName as undefined:
        return Outcome(check.kind, None, partial=True, lacks=undefined.name)
    except Concluded as concluded:
        finding = concluded.finding
    except SandboxError as error:
        finding = platform_fault(error)
    return Outcome(check.kind, finding, finding.remembered)


def labelled(outcome: Outcome, check: Check, values: Values) -> Outcome:
    """With the author's `message` and `hidden`. A group's message wins over its member's."""
    advice = outcome.advice
    said = outcome.finding.messages if outcome.finding else ()
    # Advice on a wrong answer would give a question away before the student has tried it.
    too_early = isinstance(check, QuizCheck) and quiz.UNANSWERED in said and not check.hidden
    if check.message and not too_early:
        used = {name: values[name] for name in names(check.message) if name in values}
        advice = Advice(text=check.message, values=used)
    return replace(outcome, advice=advice, hidden=check.hidden or outcome.hidden)


def platform_fault(error: SandboxError) -> Finding:
    known = {SandboxGone: "error.gone", CloudDown: "error.cloud"}.get(type(error))
    return Finding("error", (say(known) if known else say("error.sandbox", detail=str(error)),))


async def _unless_busy(check: Leaf, evidence: Evidence, folder: Folder) -> Finding:
    """While the student's engine holds the lock, state and cloud are half way to somewhere."""
    needs_state = check.kind in ("state", "output", "cloud", "docker")
    if isinstance(check, PlanCheck):
        needs_state = not check.file or check.stale is not None
    # The cloud is one, whichever folder changes it.
    scope = None if check.kind in ("cloud", "docker") else folder
    locked = folder.locked or (scope is None and _any_locked(folder))
    if needs_state and locked:
        return _BUSY
    try:
        finding = await JUDGES[check.kind](check, evidence, folder)
    except Concluded as concluded:
        finding = concluded.finding
    # Only its author knows whether a script reads the state, so it is spared just a failure.
    if needs_state or (check.kind == "script" and finding.verdict == "fail"):
        return _BUSY if locked or await evidence.disturbed(scope) else finding
    return finding


def _any_locked(folder: Folder) -> bool:
    running = {run.folder for run in folder.runs if run.running and run.folder is not None}
    return bool(folder.history.locked) or any(replace(folder, path=p).locked for p in running)
