"""`output`: the outputs that the state holds."""

from checker.comparing import differences, recall
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.evidence.reading import current_state, require_engine_wrote_state
from checker.findings import Finding, failed, passed
from checker.masking import Document
from checker.slips import not_applied
from checker.verdicts import say
from labs.checks import OutputCheck


async def judge(check: OutputCheck, evidence: Evidence, folder: Folder) -> Finding:
    state = await current_state(evidence, folder)
    finding = await decide(verdict, check, state.output_values)
    if finding.verdict == "fail":
        return finding.adding(not_applied(folder, evidence.opening))
    if state.outputs:
        require_engine_wrote_state(evidence, folder)
    return finding


def verdict(check: OutputCheck, outputs: Document) -> Finding:
    remembered, missing = recall(check.remember, outputs)
    if wrong := differences(check.expect, outputs) or missing:
        return failed(say("output.differs"), *wrong)
    return passed(say("output.holds"), remembered)
