"""`config`: the parsed configuration."""

from checker.comparing import differences
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.evidence.reading import configuration
from checker.findings import Finding, failed, passed
from checker.masking import Document
from checker.verdicts import say
from labs.checks import ConfigCheck


async def judge(check: ConfigCheck, evidence: Evidence, folder: Folder) -> Finding:
    return await decide(verdict, check, Document(await configuration(evidence, folder)))


def verdict(check: ConfigCheck, document: Document) -> Finding:
    if wrong := differences(check.expect, document):
        return failed(say("config.differs"), *wrong)
    return passed(say("config.holds"))
