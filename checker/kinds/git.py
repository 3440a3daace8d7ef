"""`git`: what the student's repository holds, and what it keeps out."""

from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence
from checker.evidence.reading import require_captured
from checker.findings import Finding, failed, passed
from checker.verdicts import say
from labs.checks import GitCheck
from sandbox.guest.layout import HOME

_SECONDS = 60


async def judge(check: GitCheck, evidence: Evidence, folder: Folder) -> Finding:
    require_captured(folder, ".git")
    copy = await evidence.probe()
    try:
        directory = f"{HOME}/{folder.path}"

        async def prints(*args: str) -> bool:
            argv = ["git", "--no-optional-locks", "--literal-pathspecs", *args]
            return bool((await copy.run(argv, directory=directory, timeout=_SECONDS)).stdout)

        if folder.tree.resolve(folder.path) not in folder.tree.entries or not await prints(
            "rev-parse", "--git-dir"
        ):
            return failed(say("git.no_repository", folder=folder.name))
        wrong = []
        for path in check.committed:
            if not await prints("ls-tree", "HEAD", "--", path):
                hidden = await prints("ls-files", "-oi", "--exclude-standard", "--", path)
                wrong.append(say("git.ignored" if hidden else "git.uncommitted", file=path))
            elif await prints("status", "--porcelain", "--untracked-files=all", "--", path):
                wrong.append(say("git.changed", file=path))
        for path in check.ignored:
            if await prints("ls-files", "--", path) or await prints("ls-tree", "HEAD", "--", path):
                wrong.append(say("git.tracked", file=path))
            elif await prints("ls-files", "--others", "--exclude-standard", "--", path):
                wrong.append(say("git.not_ignored", file=path))
        return failed(*wrong) if wrong else passed(say("git.holds"))
    finally:
        await copy.sweep()  # a repository's settings can make git start programs
