"""Lays a submission over the home folder as the lesson's `setup` left it."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping

from checker.comparing import listing
from checker.evidence.folder import CONFIGURATION
from checker.grading.blocks import Address, declared, vacated
from checker.grading.clutter import holds_state
from checker.grading.rooting import folder_of
from checker.grading.settings import taught_by, without_settings
from checker.grading.work import Work
from checker.verdicts import Message, say
from labs.files import File
from labs.model import Lesson
from sandbox.tree import Entry, Tree

_OVERRIDE = re.compile(r"(^|[/_])override\.(tf|tofu)(\.json)?$")
_VALUES = re.compile(r"(^|/)(terraform|[^/]*\.auto)\.tfvars(\.json)?$")
_SCANNED = 1024 * 1024
"""Bytes of a submission's configuration. Files past this are laid out as they are."""


def placed(lesson: Lesson, home: Tree, work: Work) -> tuple[Tree, list[Message]]:
    """The new home folder, and notes on what was changed. `work` is `rooted`."""
    top = f"{posixpath.normpath(lesson.sandbox.workdir)}/"
    given = {
        path.removeprefix(top): File.of(entry.data)
        for path, entry in home.entries.items()
        if path.startswith(top) and entry.kind == "file"
    }
    keep = (
        [posixpath.normpath(path) for path in lesson.submission.keep] if lesson.submission else []
    )
    keep += [path for path, file in given.items() if holds_state(file.data)]
    kept = {path: file for path, file in given.items() if _within(path, keep)}

    claims = _declarations(kept, _declared)
    lost = [p for p, file in work.files.items() if _overrules(p, file, keep, claims)]
    files = {path: file for path, file in work.files.items() if path not in lost}
    changed = [path for path in lost if work.files[path].data != given.get(path, File()).data]
    notes = [say("left_out.kept", files=listing(changed))] if changed else []

    room, taught, scanned = _SCANNED, taught_by(lesson), {}
    for path in sorted(files, key=lambda path: len(files[path].data)):
        if path.endswith(CONFIGURATION) and (room := room - len(files[path].data)) >= 0:
            text, settings = without_settings(path, _text(files[path]), taught)
            if settings:
                files[path] = File.of(text.encode(errors="surrogateescape"))
                notes.append(say("left_out.settings", file=path, settings=listing(settings)))
            if not _OVERRIDE.search(path):
                scanned[path] = files[path]

    # A student who renamed main.tf, or split it up, has handed in all that was in it.
    own = _declarations(scanned, lambda p, file: _unique(p, file) | vacated(p, _text(file)))
    renamed = [
        path
        for path, file in given.items()
        if path.endswith(CONFIGURATION) and not _OVERRIDE.search(path)
        if path not in files and path not in kept and "/." not in f"/{path}"
        if own[folder_of(path)] & _unique(path, file)
    ]
    notes += [say("left_out.starter", files=listing(renamed))] if renamed else []

    new = {top + p: Entry(kind="file", mode=f.mode, data=f.data) for p, f in files.items()}
    folders = {parent for path in new for parent in _parents(path)}
    gone = {*new, *(top + path for path in renamed)}
    entries = {
        path: entry
        for path, entry in home.entries.items()
        if not _within(path, gone) and (path not in folders or entry.kind == "folder")
    }
    return Tree(entries=entries | new, skipped=home.skipped), notes


def _overrules(
    path: str, file: File, keep: Collection[str], claims: Mapping[str, set[Address]]
) -> bool:
    """Whether this file would replace, shadow or override one of the author's."""
    shadowed = re.sub(r"\.tofu(\.json)?$", r".tf\1", path)
    if _within(path, keep) or shadowed in keep or any(path in _parents(each) for each in keep):
        return True
    claimed = claims[folder_of(path)]
    if not claimed or not (_OVERRIDE.search(path) or _VALUES.search(path)):
        return False
    return len(file.data) > _SCANNED // 16 or bool(claimed & _declared(path, file))


def _declarations(
    files: Mapping[str, File], read: Callable[[str, File], set[Address]]
) -> defaultdict[str, set[Address]]:
    """By folder."""
    found = defaultdict[str, set[Address]](set)
    for path, file in files.items():
        if path.endswith(CONFIGURATION) or _VALUES.search(path):
            found[folder_of(path)] |= read(path, file)
    return found


def _declared(path: str, file: File) -> set[Address]:
    found = declared(path, _text(file))
    return {address[:1] for address in found} if _VALUES.search(path) else found


def _unique(path: str, file: File) -> set[Address]:
    """What the engine would refuse to find twice in a folder."""
    return {
        address
        for address in _declared(path, file)
        if address != ("terraform", "required_version")
        if address[:1] != ("provider",) or b"alias" not in file.data
    }


def _text(file: File) -> str:
    return file.data.decode(errors="surrogateescape").replace("\r\n", "\n")


def _parents(path: str) -> list[str]:
    return [path[:at] for at, char in enumerate(path) if char == "/"]


def _within(path: str, others: Collection[str]) -> bool:
    return any(each in others for each in (path, *_parents(path)))
