"""`fmt`: the engine finds the files well formatted."""

from checker.comparing import listing
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence
from checker.evidence.reading import require_configuration
from checker.findings import Finding, failed, passed
from checker.slips import engine_failure
from checker.verdicts import say
from labs.checks import FmtCheck


async def judge(check: FmtCheck, evidence: Evidence, folder: Folder) -> Finding:
    require_configuration(folder)
    done = await evidence.once(
        ("fmt", folder.path), lambda: evidence.engine(folder, ["fmt", "-check", "-no-color"])
    )
    if not done.exit_code:
        return passed(say("fmt.holds"))
    if errors := engine_failure(folder, done):
        return failed(say("config.syntax"), *errors)
    return failed(
        say("fmt.untidy", files=listing(done.stdout.decode(errors="replace").splitlines()))
    )
