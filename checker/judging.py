"""From a step's checks to its verdict."""

import asyncio
from collections.abc import Collection, Sequence

from checker.catalogue import CATALOGUE
from checker.evidence.gathering import Evidence
from checker.evidence.secrets import secrets
from checker.findings import Finding
from checker.kinds.groups import judge_all, ranked, remembered
from checker.masking import quotes_values, redact
from checker.outcomes import Outcome
from checker.verdicts import CheckVerdict, Message, StepVerdict, Verdict, say
from labs.checks import Check
from labs.model import Step

_SAID_ONCE = ("slip.not_applied", "slip.never_applied", "slip.never_initialised")
"""Advice that holds for the whole step, however many checks arrive at it."""


async def judge_step(step: Step, evidence: Evidence) -> StepVerdict:
    outcomes = await _judged(step.checks, evidence)
    note = None
    if step.overtaken and _verdict(outcomes) == "fail":
        ahead = await _judged(step.overtaken, evidence, explain=False)
        if _verdict(ahead) != "fail":
            outcomes, note = ahead, say("overtaken")
    verdict = _verdict(outcomes)
    said = (message for each in outcomes if each.finding for message in each.finding.messages)
    hidden = await secrets(evidence) if any(map(quotes_values, said)) else set()
    engines = [folder.engine for folder in evidence.folders.values()]
    engine = (*engines, *evidence.sandbox.spec.engines)[0]
    program = "tofu" if engine.startswith("opentofu") else "terraform"
    checks = await asyncio.to_thread(_presented, outcomes, hidden, program)
    if verdict != "pass":
        return StepVerdict(verdict=verdict, checks=checks)
    values = dict(remembered(evidence.opening.values, outcomes))
    return StepVerdict(verdict=verdict, checks=checks, remembered=values, note=note)


async def _judged(
    checks: Sequence[Check], evidence: Evidence, explain: bool = True
) -> list[Outcome]:
    """In the checks' order. Without `explain`, any failure at all ends the gathering."""
    values = evidence.opening.values
    outcomes = await judge_all(checks, evidence, values, probe=explain)
    if not explain and all(each.passed or not each.finding for each in outcomes):
        outcomes = await judge_all(checks, evidence, values, probe=True)
    if outcomes and (first := ranked(outcomes)[0]).finding is None:
        # Nothing failed, so no check was ever going to remember the name.
        undefined = say("error.undefined", name=first.lacks or "")
        return [Outcome(first.kind, Finding("error", (undefined,)))]
    return outcomes


def _verdict(outcomes: Sequence[Outcome]) -> Verdict:
    return next((each.finding.verdict for each in ranked(outcomes) if each.finding), "pass")


def _presented(
    outcomes: Sequence[Outcome], secrets: Collection[str], program: str
) -> tuple[CheckVerdict, ...]:
    told: set[str] = set()
    failures: list[list[Message]] = []
    checks = []
    for outcome in ranked(outcomes):
        if finding := outcome.finding:
            messages = [
                _naming(program, redact(message, secrets))
                for message in finding.messages
                if message.id not in told
            ]
            # A failed command is quoted last, and at length, by each check that it explains.
            at = next((n for n, m in enumerate(messages) if n and m.id == "slip.failed"), None)
            if at and messages[at:] in failures:
                del messages[at:]
            elif at and not outcome.hidden:
                failures.append(messages[at:])
            if not outcome.hidden:
                told.update(message.id for message in messages if message.id in _SAID_ONCE)
            checks.append(
                CheckVerdict(
                    kind=outcome.kind,
                    verdict=finding.verdict,
                    messages=tuple(messages),
                    advice=outcome.advice if finding.verdict == "fail" else None,
                    hidden=outcome.hidden,
                    dead_end=outcome.dead_end and _naming(program, outcome.dead_end),
                )
            )
    return tuple(checks)


def _naming(program: str, message: Message) -> Message:
    if "{program}" not in str(CATALOGUE[message.id]):
        return message
    return Message(id=message.id, values=message.values | {"program": program})
