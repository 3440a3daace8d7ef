"""`file`: a file in the workspace."""

import posixpath

from checker.comparing import misnamed, misspelling, text_difference
from checker.evidence.folder import Folder, shown
from checker.evidence.gathering import Evidence, decide
from checker.evidence.reading import require_captured
from checker.findings import Finding, failed, passed
from checker.verdicts import Message, say
from labs.checks import FileCheck
from sandbox.guest.layout import HOME


async def judge(check: FileCheck, evidence: Evidence, folder: Folder) -> Finding:
    path = HOME + check.path[1:] if check.path.startswith("~/") else check.path
    require_captured(folder, path)
    above, name = posixpath.split(folder.join(path).rstrip("/"))
    target, parent = folder.tree.resolve(folder.join(path)), folder.tree.resolve(above)
    # A link may lead out of the copy, as a provider's under `.terraform` does.
    link = parent is not None and posixpath.join(parent, name) in folder.tree.entries
    if target is None and (not link or check.content is not None):
        return failed(say("folder.outside", folder=check.path))
    there = target is None or target in folder.tree.entries
    if check.absent:
        if there:
            return failed(say("file.present", file=check.path))
        return passed(say("file.absent", file=check.path))
    if not there:
        return failed(*missing_file(folder, path))
    return await decide(verdict, check, folder.read(path))


def verdict(check: FileCheck, data: bytes | None) -> Finding:
    """`data` is None for a folder."""
    if data is None and check.content is not None:
        return failed(say("file.is_folder", file=check.path))
    if wrong := text_difference("content", check.content, data or b""):
        return failed(say("file.differs", file=check.path), *wrong)
    return passed(say("file.holds", file=check.path))


def missing_file(folder: Folder, path: str) -> list[Message]:
    messages = [say("file.missing", file=path, folder=folder.name)]
    parent, name = posixpath.split(path)
    elsewhere = [
        entry
        for entry in folder.tree.entries
        if posixpath.basename(entry) == name and "/." not in f"/{posixpath.dirname(entry)}"
    ]
    beside = folder.entries(parent)
    # An editor may add an extension of its own.
    if near := f"{name}.txt" if f"{name}.txt" in beside else misspelling(name, beside):
        messages.append(misnamed(near, name))
    elif elsewhere:
        messages.append(say("slip.file_elsewhere", other=shown(elsewhere[0])))
    return messages
