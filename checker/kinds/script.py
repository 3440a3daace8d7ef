"""`script`: a command in the probe, on a copy of the student's files that is its alone."""

import re
from pathlib import PurePosixPath

from checker.comparing import difference, text_difference
from checker.evidence.diagnostics import tells_of_crash
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.findings import Finding, failed, our_fault, passed
from checker.patience import Overtime, longest, within
from checker.verdicts import say
from labs.checks import ScriptCheck
from sandbox.guest.layout import HOME
from sandbox.records import Completed
from sandbox.tree import Entry, Tree

_COLOUR = re.compile(rb"\x1b\[[0-9;]*[mK]")
"""The engine colours its output even for a pipe."""


async def judge(check: ScriptCheck, evidence: Evidence, folder: Folder) -> Finding:
    async def run() -> Completed:
        copy = await evidence.probe(_overlaid(check, folder))
        try:
            directory, backstop = f"{HOME}/{folder.path}", 2 * longest(check.timeout)
            running = copy.run(check.run, directory=directory, env=folder.env, timeout=backstop)
            containers = copy, evidence.sandbox.cloud.container
            return await evidence.with_cloud(within(check.timeout, containers, running))
        except Overtime:
            return Completed(exit_code=1, stdout=b"", stderr=b"", timed_out=True)
        finally:
            await copy.sweep()

    done = await evidence.once(("script", folder.path, check.model_dump_json()), run)
    finding = await decide(verdict, check, done)
    if finding.verdict == "fail":
        await evidence.sandbox.cloud.ready()
        if tells_of_crash(_COLOUR.sub(b"", done.stderr).decode(errors="replace")):
            raise our_fault("error.crash")
    return finding


def verdict(check: ScriptCheck, done: Completed) -> Finding:
    if done.timed_out:
        return failed(say("script.timeout", seconds=f"{check.timeout:g}"))
    if wrong := difference("exit_code", check.exit_code, done.exit_code):
        ending = _ending(done.stderr or done.stdout)
        said = [say("script.output", output=ending)] if ending else []
        return failed(say("script.differs"), *wrong, *said)
    if wrong := text_difference("stdout", check.stdout, _COLOUR.sub(b"", done.stdout)):
        return failed(say("script.differs"), *wrong)
    return passed(say("script.holds"))


def _ending(printed: bytes) -> str:
    text = _COLOUR.sub(b"", printed[-100_000:]).decode(errors="replace")
    return "\n".join([line for line in text.splitlines() if line.strip(" │╷╵")][-8:])


def _overlaid(check: ScriptCheck, folder: Folder) -> Tree:
    """The author's files win over whatever stands in their way, even a link or a folder."""
    files = {
        folder.join(path): Entry(kind="file", mode=file.mode, data=file.data)
        for path, file in check.files.items()
    }
    paths = map(PurePosixPath, [*files, folder.join("_")])
    parents = {str(parent) for path in paths for parent in path.parents[:-1]}
    below = tuple(f"{path}/" for path in files)
    kept = {path: e for path, e in folder.tree.entries.items() if not path.startswith(below)}
    folders = dict.fromkeys(sorted(parents), Entry(kind="folder", mode=0o755))
    return Tree.model_construct(entries=kept | folders | files)
