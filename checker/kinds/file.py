"""`file`: a file in the workspace."""

import posixpath

from checker.comparing import nearest, text_difference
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
    there = folder.tree.resolve(folder.join(path)) in folder.tree.entries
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
    if near := nearest(name, folder.entries(parent)):
        slip = "slip.name_case" if near.lower() == name.lower() else "slip.name"
        messages.append(say(slip, near=near, name=name))
    elif elsewhere:
        messages.append(say("slip.file_elsewhere", other=shown(elsewhere[0])))
    return messages
