"""Finds the folder of a submission that stands for the lesson's workdir."""

import posixpath
from collections.abc import Collection, Iterator

from checker.comparing import listing
from checker.evidence.folder import CONFIGURATION
from checker.grading.work import Refusal, Work
from checker.verdicts import say
from labs.model import Lesson
from labs.outline import checks_of


def rooted(lesson: Lesson, work: Work) -> Work:
    """`work`, with its paths relative to the workdir. Raises Refusal."""
    known = {*lesson.files, *(p for s in lesson.steps if s.solution for p in s.solution.files)}
    checked = {posixpath.normpath(check.dir) for _, check in checks_of(lesson) if check.dir}
    expected = _configured(known) | {"" if dir == "." else f"{dir}/" for dir in checked} or {""}
    configured = _configured(work.files)

    def fit(root: str) -> tuple[int, int, int, bool]:
        folders = sum(root + folder in configured for folder in expected)
        files = sum(root + path in work.files for path in known)
        named = f"/{root}".endswith(f"/{lesson.sandbox.workdir}/")
        return bool(folders or files), -root.count("/"), folders + files, named

    # What lies below a configuration is its module, however much it looks like the lesson.
    roots = {root for path in work.files for root in _above(path, configured)}
    fits = {root: fit(root) for root in sorted(roots)} or {"": fit("")}
    most = max(fits.values())
    root, *rivals = (each for each in fits if fits[each] == most)
    if rivals:
        raise Refusal("refused.folders", folders=listing([root, *rivals]))
    place = ""
    if not most[0] and len(configured) == len(expected) == 1:
        (root,), (place,) = configured, expected & _configured(known) or {""}
    files = {place + p.removeprefix(root): f for p, f in work.files.items() if p.startswith(root)}
    outside = [path for path in work.files if not path.startswith(root)]
    notes = [say("left_out.outside", folder=root, files=listing(outside))] if outside else []
    return Work(files=files, notes=(*work.notes, *notes))


def folder_of(path: str) -> str:
    """With a slash at its end, or empty."""
    return path[: path.rfind("/") + 1]


def _configured(paths: Collection[str]) -> set[str]:
    return {folder_of(path) for path in paths if path.endswith(CONFIGURATION)}


def _above(path: str, configured: Collection[str]) -> Iterator[str]:
    folder = ""
    for name in path.split("/"):
        yield folder
        if folder in configured:
            return
        folder += f"{name}/"
