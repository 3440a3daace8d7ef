"""Reads a submission into clean files, or refuses it. All of it blocks: call it in a thread."""

import codecs
import contextlib
import io
import json
import posixpath
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from checker.comparing import listing
from checker.evidence.folder import CONFIGURATION
from checker.grading import limits, members
from checker.grading.clutter import holds_state, is_clutter, named_as_state
from checker.grading.members import DAMAGE, Member, is_archive
from checker.grading.work import Refusal, Work
from checker.verdicts import say
from labs.files import File
from sandbox.tree import Entry, Tree

_TEXT = re.compile(r"\.(tf|tofu|tfvars|hcl|json|ya?ml|sh|py|tpl|tftpl|txt|md|html|csv)$")
_UNSAFE = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)|[\x00-\x1f]")


def read_path(path: Path) -> Work:
    """A folder, an archive or one bare file. Raises Refusal, or OSError if it can't be opened."""
    real = path.resolve()
    found = members.of_folder(real) if real.is_dir() else [members.of_file(real, path.name)]
    return read_members(path.name or real.name, found)


def read_uploads(uploads: Mapping[str, bytes]) -> Work:
    """An archive, or loose files, by name. Raises Refusal."""
    return read_members(", ".join(uploads), [members.of_bytes(*each) for each in uploads.items()])


def read_members(name: str, found: Sequence[Member]) -> Work:
    """`name` is what a refusal calls the whole. Raises Refusal."""
    with contextlib.ExitStack() as stack:
        chosen = _safe(found)
        for _ in range(limits.NESTING):
            chosen = _unpacked(chosen, stack)
        states = [path for path in chosen if named_as_state(path)]
        chosen = {path: each for path, each in chosen.items() if not named_as_state(path)}
        _require_room(name, chosen)
        chosen = _without_links(name, chosen)
        files = {}
        for path, member in chosen.items():
            file = _file(path, _content(member), member.executable)
            if holds_state(file.data):
                states.append(path)
            else:
                files[path] = file
    if not files:
        raise Refusal("refused.empty", name=name)
    notes = [say("left_out.state", files=listing(states))] if states else []
    return Work(files=dict(sorted(files.items())), notes=tuple(notes))


def read_unchanged(
    name: str, found: Sequence[Member], passed_over: Callable[[str], bool]
) -> dict[str, tuple[bytes, bool]]:
    """Each file's content and whether it is executable, under the same limits. Raises Refusal."""
    _require_room(name, chosen := _safe(found, passed_over=passed_over))
    chosen = _without_links(name, chosen)
    return {path: (_content(each), each.executable) for path, each in chosen.items()}


def _safe(
    found: Sequence[Member], folder: str = "", passed_over: Callable[[str], bool] = is_clutter
) -> dict[str, Member]:
    chosen = {}
    for member in found:
        if passed_over(member.path) and not _UNSAFE.search(member.path.removesuffix("\r")):
            continue
        if _UNSAFE.search(member.path) or posixpath.normpath(member.path) == ".":
            raise Refusal("refused.path", name=member.path)
        _require_short(member.path)
        if member.kind == "other":
            raise Refusal("refused.special", name=member.path)
        chosen[posixpath.normpath(posixpath.join(folder, member.path))] = member
    return chosen


def _unpacked(chosen: dict[str, Member], stack: contextlib.ExitStack) -> dict[str, Member]:
    """Beside a configuration an archive is data, such as a function's code, and stays packed."""
    if any(path.endswith(CONFIGURATION) for path in chosen):
        return chosen
    archives = {path: member for path, member in chosen.items() if is_archive(member)}
    if len(archives) > 1:
        raise Refusal("refused.archives", files=listing(archives))
    for path, member in archives.items():
        if member.size > limits.ARCHIVE_BYTES:
            raise Refusal("refused.size", name=path, mebibytes=limits.ARCHIVE_BYTES // limits.MIB)
        inside = members.of_archive(path, stack.enter_context(_seekable(member)))
        rest = {other: each for other, each in chosen.items() if other != path}
        return rest | _safe(inside, posixpath.dirname(path))
    return chosen


@contextlib.contextmanager
def _seekable(member: Member) -> Iterator[IO[bytes]]:
    """Going back in an archive's member would unpack it again from its start."""
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(_opened(member))
        if type(file) not in (io.BytesIO, io.BufferedReader):
            packed, file = file, stack.enter_context(tempfile.TemporaryFile())
            while piece := _read(member, packed, limits.MIB):
                file.write(piece)
            file.seek(0)
        yield file


def _require_room(name: str, chosen: Mapping[str, Member]) -> None:
    if len(chosen) > limits.FILES:
        raise Refusal("refused.count", name=name, most=limits.FILES)
    if sum(member.size for member in chosen.values()) > limits.BYTES:
        largest = max(chosen, key=lambda path: chosen[path].size)
        mebibytes = limits.BYTES // limits.MIB
        raise Refusal("refused.files", largest=largest, mebibytes=mebibytes)
    for path in chosen:
        _require_short(path)


def _require_short(path: str) -> None:
    parts = path.encode().split(b"/")
    long = len(path.encode()) > limits.PATH_BYTES or max(map(len, parts)) > limits.NAME_BYTES
    if long or len(parts) > limits.DEPTH:
        raise Refusal("refused.long", name=path)


def _without_links(name: str, chosen: Mapping[str, Member]) -> dict[str, Member]:
    """Each link gives way to a copy of the file or folder that it names."""
    files = {path: member for path, member in chosen.items() if member.kind == "file"}
    links = {path: _content(member) for path, member in chosen.items() if member.kind == "link"}
    tree = Tree(entries={path: Entry(kind="link", data=to) for path, to in links.items()})
    copies = dict(files)
    for path, written in links.items():
        direct = posixpath.join(posixpath.dirname(path), members.text(written))
        outside = len(written) > limits.PATH_BYTES or _UNSAFE.search(posixpath.normpath(direct))
        if outside or (target := tree.resolve(path)) is None:
            raise Refusal("refused.link", name=path)
        for other in (other for other in files if f"{other}/".startswith(f"{target}/")):
            copies[path + other.removeprefix(target)] = files[other]
        if len(copies) > limits.FILES:
            break
    _require_room(name, copies)
    for path in copies:
        while path := posixpath.dirname(path):
            if path in copies:
                raise Refusal("refused.twice", name=path)
    # A compressed tarball can be read quickly only from start to end.
    order = {id(member): at for at, member in enumerate(files.values())}
    return dict(sorted(copies.items(), key=lambda item: order[id(item[1])]))


def _content(member: Member) -> bytes:
    with _opened(member) as file:
        return _read(member, file, member.size)


def _opened(member: Member) -> IO[bytes]:
    try:
        return member.open()
    except PermissionError:  # of this machine, and no fault of the student's
        raise
    except DAMAGE:
        raise Refusal("refused.damaged", name=member.path) from None


def _read(member: Member, file: IO[bytes], size: int) -> bytes:
    try:
        return file.read(size)
    except DAMAGE:
        raise Refusal("refused.damaged", name=member.path) from None


def _file(path: str, data: bytes, executable: bool) -> File:
    if _TEXT.search(path) or data.startswith(codecs.BOM_UTF16_LE):
        with contextlib.suppress(UnicodeError):  # the engine says what is wrong with such a file
            data = data.decode(json.detect_encoding(data)).encode()
    file = File.of(data, executable)
    # In a file whose lines end otherwise, a stray CR is content.
    if file.text.count("\r") >= max(1, file.text.count("\n")):
        return file.model_copy(update={"text": file.text.replace("\r", "\n")})
    return file
