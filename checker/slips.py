"""The likely reason for a failure, worked out from the student's files and commands."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from checker.comparing import listing, misnamed, misspelling
from checker.evidence.commands import Run
from checker.evidence.diagnostics import Diagnostic, diagnostics
from checker.evidence.folder import CONFIGURATION, Folder, shown
from checker.opening import Opening
from checker.verdicts import Message, say
from labs import addresses
from sandbox.guest.layout import HOME
from sandbox.records import Completed

_CAUSES = {
    "slip.foreign_lock": r"match any of the checksums|previously-selected version",
    "slip.lock_upgrade": r"locked provider .* does not match configured",
    "slip.registry_module": r"remote module registry|Failed to download module"
    r"|Failed to retrieve available versions|Error looking up module versions",
    "slip.not_in_mirror": r"Failed to (query available|resolve) provider packages",
    "slip.init": r"Inconsistent dependency lock file|Required plugins are not installed"
    r"|Backend initialization required|Module not installed|Missing required provider"
    r"|Module source has changed",
    "slip.variable": r"No value for required variable",
}
"""The first that fits an error explains it."""
_MISNAMED = re.compile(r".+\.(tf\.txt|ft|hcl|terraform|tf)", re.IGNORECASE)


def explain(errors: Sequence[Diagnostic]) -> list[Message]:
    """The engine's first error in its own words, and what to do about it here."""
    if not errors:
        return []
    error = errors[0]
    words = {"summary": error.summary, "detail": error.detail}
    if error.file:
        told = say("engine.error_at", file=error.file.replace(HOME, "~"), line=error.line, **words)
    else:
        told = say("engine.error", **words)
    more = [say("engine.more", count=len(errors) - 1)] if errors[1:] else []
    cause = _cause(error)
    return [told, *more, *([say(cause)] if cause else [])]


def engine_failure(folder: Folder, done: Completed) -> list[Message]:
    """Why a command failed in the probe. If it needs `init`, why the student's `init` failed."""
    errors = diagnostics(done.stderr.decode(errors="replace"))
    inits = [run for run in folder.own_runs if run.line.subcommand == "init"]
    if errors and _cause(errors[0]) in ("slip.init", "slip.foreign_lock") and inits:
        return _still_failing(folder, inits[-1]) or explain(errors)
    return explain(errors)


def no_configuration(folder: Folder) -> list[Message]:
    messages = [say("folder.empty", folder=folder.name)]
    unread = [n for n in folder.entries() if _MISNAMED.fullmatch(n) and not n.startswith(".")]
    elsewhere = [
        shown(posixpath.dirname(path))
        for path in folder.tree.entries
        if path.endswith(CONFIGURATION) and "/." not in f"/{path}"
    ]
    if unread:
        messages.append(say("slip.extension", file=unread[0]))
    elif elsewhere:
        messages.append(say("slip.files_elsewhere", others=listing(elsewhere), folder=folder.name))
    return messages


def not_applied(folder: Folder, opening: Opening) -> list[Message]:
    """Why the state or the cloud may not show what the student meant."""
    if folder.tree.skipped:
        return [say("limit.file", file=shown(folder.tree.skipped[0]))]
    work = [r for r in folder.runs if r.line.subcommand in ("init", "plan") or r.line.writes_state]
    here = [run for run in work if run.folder == folder.path]
    if work and work[-1].folder != folder.path and work[-1].command.number > opening.commands:
        return [wrong_folder(work[-1], folder)]
    if not folder.configuration:
        return no_configuration(folder)
    if here and (failure := _still_failing(folder, here[-1])):
        return failure
    messages = []
    if folder.workspace != "default":
        messages.append(say("slip.workspace", workspace=folder.workspace))
    applied = [run for run in here if run.line.writes_state and run.succeeded]
    if not applied:
        ready = any(run.succeeded for run in here) or folder.entries(folder.data_dir)
        messages.append(say("slip.never_applied" if ready else "slip.never_initialised"))
    elif applied[-1].line.has("destroy") and applied[-1].command.number > opening.commands:
        messages.append(say("slip.destroyed"))
    elif folder.history.edited_since(applied[-1].command):
        messages.append(say("slip.not_applied"))
    return messages


def wrong_folder(run: Run, folder: Folder) -> Message:
    other = run.command.directory if run.folder is None else shown(run.folder)
    return say("slip.folder", command=run.command.subcommand, other=other, folder=folder.name)


def near_address(pattern: str, present: Iterable[str]) -> list[Message]:
    """The resource that the student may have meant for `pattern`, which matches none."""
    wanted = addresses.parse(pattern).type
    same_type = [other for other in present if f".{wanted}." in f".{other}"]
    names = {other.rpartition(f"{wanted}.")[2].partition("[")[0]: other for other in same_type}
    name = addresses.parse(pattern).name
    if near := misspelling(name, names):
        return [misnamed(names[near], pattern)]
    # Another name may be another resource, which the student must not be told to rename.
    return [say("slip.same_type", others=listing(same_type))] if same_type else []


def _still_failing(folder: Folder, run: Run) -> list[Message]:
    """The errors of `run`, unless the files have been edited since."""
    if run.running or run.succeeded or folder.history.edited_since(run.command):
        return []
    reasons = explain(diagnostics(run.command.errors))
    return [say("slip.failed", command=run.command.subcommand), *reasons] if reasons else []


def _cause(error: Diagnostic) -> str | None:
    text = f"{error.summary} {error.detail[:2000]}"
    return next((id for id, sign in _CAUSES.items() if re.search(sign, text)), None)
