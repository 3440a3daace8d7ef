"""`cloud`: the answer to a read-only AWS call."""

import json
import re
from collections.abc import Sequence
from functools import partial

from checker.comparing import difference, differences, recall, show
from checker.evidence.folder import VARIABLE_FILES, Folder
from checker.evidence.gathering import Evidence, decide
from checker.findings import Finding, failed, our_fault, passed
from checker.masking import Document, Path
from checker.slips import not_applied
from checker.verdicts import say
from labs.checks import CloudCheck
from labs.templates import names
from sandbox.cloud import Answer
from sandbox.errors import Refused
from sandbox.guest.aws_environment import REGION

MAX_REGIONS = 4
_REGION = r"\b((?:af|ap|ca|eu|il|me|mx|sa|us)-(?:central|(?:north|south)?(?:east|west)?)-\d)\b"
_OUR_ERRORS = ("InternalError", "InternalFailure")


async def judge(check: CloudCheck, evidence: Evidence, folder: Folder) -> Finding:
    parameters = json.dumps(check.parameters)

    async def ask(region: str) -> Answer:
        try:
            return await evidence.sandbox.cloud.call(
                check.service, check.operation, check.parameters, region
            )
        except Refused as error:
            raise our_fault("error.refused_call", call=check.call, detail=str(error)) from None

    answers = {
        region: await evidence.once(("cloud", check.call, parameters, region), partial(ask, region))
        for region in _regions(check, parameters, folder)
    }
    # The region that holds the most is the one where the work is. Asking whether any region
    # passes would let an empty one pass a check that something is gone.
    answer = max(answers.values(), key=lambda each: (each.error is None, len(str(each.result))))
    if answer.error in _OUR_ERRORS:
        raise our_fault("error.refused_call", call=check.call, detail=answer.message)
    evidence.documents.append(lambda: map(_document, answers.values()))
    finding = await decide(verdict, check, answer)
    if finding.verdict == "fail" and len(answers) > 1:
        state = (folder.read(folder.state_file or "") or b"").decode(errors="replace")
        worked_in = [each for region, each in answers.items() if f":{region}:" in state]
        found = await decide(_found_in, check, worked_in)
        finding = found or finding
    if finding.verdict == "fail" and folder.configuration:
        return finding.adding(not_applied(folder, evidence.opening))
    return finding


def attributed(finding: Finding, written: CloudCheck, filled: CloudCheck) -> Finding:
    """Parameters that AWS refuses are the student's if they hold a value remembered from them."""
    invalid = "Parameter validation failed" in str(finding.messages[0].values.get("detail"))
    if finding.verdict == "error" and invalid and names(json.dumps(written.parameters)):
        return failed(say("cloud.bad_value", call=filled.call, found=show(filled.parameters)))
    return finding


def verdict(check: CloudCheck, answer: Answer) -> Finding:
    call = check.call
    if check.error is not None:
        if answer.error is None:
            return failed(say("cloud.succeeded", call=call))
        if wrong := difference("error", check.error, answer.error):
            return failed(say("cloud.differs", call=call), *wrong)
        return passed(say("cloud.holds", call=call))
    if answer.error is not None:
        return failed(say("cloud.failed", call=call, code=answer.error, detail=answer.message))
    document = _document(answer)
    remembered, missing = recall(check.remember, document)
    if wrong := differences(check.expect, document) or missing:
        return failed(say("cloud.differs", call=call), *wrong)
    return passed(say("cloud.holds", call=call), remembered)


def _found_in(check: CloudCheck, answers: Sequence[Answer]) -> Finding | None:
    """A pass that rests on something being there: regions start with different defaults."""
    for answer in answers if check.error is None else ():
        bare = {k: v[:0] if isinstance(v, list) else v for k, v in answer.result.items()}
        finding = verdict(check, answer)
        if finding.verdict == "pass" and verdict(check, Answer(result=bare)).verdict == "fail":
            return finding
    return None


def _document(answer: Answer) -> Document:
    listed = answer.result.get("Parameters")
    places: dict[Path, object] = {("Parameter",): answer.result.get("Parameter")}
    places |= {("Parameters", at): each for at, each in enumerate(listed or ())}
    secure = (
        p for p, v in places.items() if isinstance(v, dict) and v.get("Type") == "SecureString"
    )
    return Document(answer.result, frozenset((*path, "Value") for path in secure))


def _regions(check: CloudCheck, parameters: str, folder: Folder) -> list[str]:
    """The check's own, or else the default and each that the student's work mentions."""
    if check.region:
        return [check.region]
    if in_arn := re.search(rf"arn:aws:[\w-]+:{_REGION}:", parameters):
        return [in_arn[1]]
    given = [name for name in folder.entries() if name.endswith(VARIABLE_FILES)]
    files = [folder.read(name) or b"" for name in (folder.state_file or "", *given[:20])]
    files += list(folder.configuration.values())[:50]
    texts = [*folder.env.values(), *folder.inputs[0].args]
    texts += [data[:32_768].decode(errors="replace") for data in files]
    return list(dict.fromkeys([REGION, *re.findall(_REGION, "\n".join(texts))]))[:MAX_REGIONS]
