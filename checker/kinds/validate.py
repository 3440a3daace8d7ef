"""`validate`: the engine finds the configuration valid."""

from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence
from checker.evidence.reading import require_configuration
from checker.findings import Finding, failed, passed
from checker.slips import engine_failure
from checker.verdicts import say
from labs.checks import ValidateCheck


async def judge(check: ValidateCheck, evidence: Evidence, folder: Folder) -> Finding:
    require_configuration(folder)
    done = await evidence.once(
        ("validate", folder.path), lambda: evidence.engine(folder, ["validate", "-no-color"])
    )
    if done.exit_code:
        return failed(say("validate.failed"), *engine_failure(folder, done))
    return passed(say("validate.holds"))
