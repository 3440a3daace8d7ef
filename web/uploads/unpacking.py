"""Reads and lints an uploaded lesson, in a folder that holds nothing else. It blocks."""

import contextlib
import posixpath
import re
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from checker.grading import members
from checker.grading.limits import MIB
from checker.grading.members import ARCHIVES, Member
from checker.grading.reading import read_unchanged
from checker.grading.work import Refusal
from checker.lint import review
from checker.steps import spec_for
from labs.errors import Problem
from labs.folder import LEFT_OUT, LESSON_FILE, MISNAMED
from labs.loader import read_lesson
from labs.model import Lesson
from sandbox.errors import SandboxError
from sandbox.tree import Entry
from web.attempts.files import zipped
from web.attempts.tenancy import Site
from web.errors import Malformed
from web.languages import _, translations
from web.uploads.records import Slip, Version, id_for, name_of

MAX_BYTES = 32 * MIB


def unpack(site: Site, sent: Sequence[Member], account_id: str, name: str | None) -> Version:
    """Without `name`, it is called after its folder, its archive or its title. Raises Malformed."""
    try:
        called, files = _lesson_in(sent)
    except Refusal as refusal:
        raise Malformed(refusal.message.word(translations())) from None
    with tempfile.TemporaryDirectory(prefix="planlab-") as top:
        folder = Path(top).resolve() / (_slug(called or name or "") or "lesson")
        for path, entry in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(entry.data)
            (folder / path).chmod(entry.mode)
        reading = read_lesson(folder, alone=True)
        problems = [_slip(each, folder) for each in review(reading, site.fleet.added_providers())]
    lesson = reading.lesson
    title = lesson.title if lesson else folder.name
    id = id_for(_slug(name or called or title.lower()) or "lesson", account_id)
    if lesson and all(each.severity != "error" for each in problems):
        lesson = Lesson.model_validate(dict(lesson) | {"id": id})
        if excess := _excess(site, lesson):
            problems.append(Slip(file=LESSON_FILE, message=excess))
    sound = all(each.severity != "error" for each in problems)
    archive = zipped({f"{name_of(id)}/{path}": entry for path, entry in files.items()})
    return Version(id, title[:200], archive, problems, lesson if sound else None)


def _lesson_in(sent: Sequence[Member]) -> tuple[str, dict[str, Entry]]:
    """What its folder or archive is called, and its files by their paths in it."""
    called, first = "", sent[0]
    with contextlib.ExitStack() as stack:
        if len(sent) == 1 and members.is_archive(first):
            called = re.sub(f"(?i)({'|'.join(map(re.escape, ARCHIVES))})$", "", first.path)
            sent = members.of_archive(first.path, stack.enter_context(first.open()))
        found = read_unchanged(first.path, sent, _is_left_out)
    if len(found) == 1 and (only := next(iter(found))).lower().endswith((".yaml", ".yml")):
        found = {posixpath.join(posixpath.dirname(only), LESSON_FILE): found[only]}
    names = LESSON_FILE, *MISNAMED
    tops = {path.removesuffix(end) for path in found if (end := posixpath.basename(path)) in names}
    top = min(tops, key=len, default=None)
    if top is None or not all(each.startswith(top) for each in tops):
        raise Malformed(_("Upload one lesson: a `lesson.yaml`, or an archive of its folder."))
    files = {
        path.removeprefix(top): Entry(
            kind="file", data=data, mode=0o755 if runs else 0o644, mtime=time.time()
        )
        for path, (data, runs) in found.items()
        if path.startswith(top)
    }
    return posixpath.basename(top.rstrip("/")) or called, files


def _is_left_out(path: str) -> bool:
    return any(part in LEFT_OUT or part.startswith("._") for part in path.split("/"))


def _slug(text: str) -> str:
    return re.sub(r"[^\w.]+", "-", text).strip("-.")[:60].strip("-.")


def _slip(problem: Problem, folder: Path) -> Slip:
    """It names no path of the server."""
    inside = problem.file.is_relative_to(folder)
    return Slip(
        file=str(problem.file.relative_to(folder)) if inside else problem.file.name,
        line=problem.line,
        message=problem.message.replace(f"{folder.parent}/", ""),
        severity=problem.severity,
    )


def _excess(site: Site, lesson: Lesson) -> str | None:
    """What it asks for that the operator does not allow."""
    if lesson.sandbox.memory > (most := site.options.upload_memory):
        return _(
            "An uploaded lesson may have {size} MiB of memory on this server. Lower `memory`.",
            size=most // MIB,
        )
    try:
        site.fleet.fingerprint(spec_for(lesson))
    except SandboxError as error:
        return str(error)
    return None
