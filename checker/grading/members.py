"""Lists what a folder or an archive holds, without reading or unpacking any of it."""

import bz2
import contextlib
import gzip
import io
import lzma
import os
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, Literal, cast

from checker.grading import limits
from checker.grading.clutter import is_clutter
from checker.grading.work import Refusal

ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".txz", ".rar", ".7z")
DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, RuntimeError, OverflowError, IndexError),
)
"""What the standard library raises for a damaged archive."""
_PACKED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_ENCRYPTED, _UTF8 = 0x1, 0x800

Kind = Literal["file", "link", "other"]


@dataclass(frozen=True)
class Member:
    path: str
    """With forward slashes, but otherwise unchecked."""
    size: int
    open: Callable[[], IO[bytes]]
    """A link's content is its target."""
    kind: Kind = "file"
    executable: bool = False


def of_bytes(path: str, data: bytes, kind: Kind = "file", executable: bool = False) -> Member:
    return Member(path.replace("\\", "/"), len(data), partial(io.BytesIO, data), kind, executable)


def of_file(path: Path, name: str) -> Member:
    status = path.lstat()
    if stat.S_ISLNK(status.st_mode):
        return of_bytes(text(os.fsencode(name)), os.fsencode(os.readlink(path)), "link")
    kind: Kind = "file" if stat.S_ISREG(status.st_mode) else "other"
    runs = bool(status.st_mode & 0o100)
    return Member(text(os.fsencode(name)), status.st_size, lambda: path.open("rb"), kind, runs)


def of_folder(top: Path) -> list[Member]:
    def walk() -> Iterator[Member]:
        pending = [top]
        while pending:
            for path in sorted(pending.pop().iterdir()):
                if is_clutter(path.name):
                    continue
                name = path.relative_to(top)
                if path.is_dir() and not path.is_symlink() and len(name.parts) <= limits.DEPTH:
                    pending.append(path)
                else:
                    yield of_file(path, str(name))

    return _counted(walk(), top.name)


def of_archive(name: str, file: IO[bytes]) -> list[Member]:
    """Its kind is told by its content. The members can be opened while `file` is open."""
    start = file.read(8)
    file.seek(0)
    unpack = next((opener for magic, opener in _PACKED.items() if start.startswith(magic)), None)
    source = _Rationed(unpack(file) if unpack else file, name)
    try:
        listed = _counted((_of_zip if start.startswith(b"PK") else _of_tar)(source, name), name)
    except DAMAGE:
        raise Refusal("refused.unreadable", name=name) from None
    source.ration = None
    return listed


def is_archive(member: Member) -> bool:
    return member.kind == "file" and member.path.lower().endswith(ARCHIVES)


def text(name: bytes) -> str:
    """A name that is not UTF-8 is read as zip's own code page, in which every byte is a letter."""
    with contextlib.suppress(UnicodeDecodeError):
        return unicodedata.normalize("NFC", name.decode()).replace("\\", "/")
    return name.decode("cp437").replace("\\", "/")


def _of_zip(file: "_Rationed", name: str) -> Iterator[Member]:
    archive = zipfile.ZipFile(cast(IO[bytes], file))

    def opened(entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.flag_bits & _ENCRYPTED:
            raise Refusal("refused.encrypted", name=name)
        # zipfile puts no bound on what the other methods unpack at once.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal("refused.unreadable", name=name)
        return archive.open(entry)

    for entry in archive.infolist():
        path = text(entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF8 else "cp437"))
        mode = entry.external_attr >> 16
        if not path.endswith("/") and not stat.S_ISDIR(mode):
            kind: Kind = "link" if stat.S_ISLNK(mode) else "file"
            yield Member(path, entry.file_size, partial(opened, entry), kind, bool(mode & 0o100))


def _of_tar(file: "_Rationed", name: str) -> Iterator[Member]:
    archive = tarfile.TarFile(fileobj=cast(IO[bytes], file), encoding="latin-1")
    for entry in archive:
        if entry.offset_data + entry.size > limits.UNPACKED_BYTES or entry.size < 0:
            raise Refusal("refused.size", name=name, mebibytes=limits.UNPACKED_BYTES // limits.MIB)
        path, target = (
            text(
                value.encode("utf-8" if key in entry.pax_headers else "latin-1", "surrogateescape")
            )
            for key, value in (("path", entry.name), ("linkpath", entry.linkname))
        )
        if entry.islnk() and not target.startswith("/"):  # it is named from the archive's top
            target = "../" * os.path.normpath(path).count("/") + target
        if entry.issym() or entry.islnk():
            yield of_bytes(path, target.encode(), "link")
        elif not entry.isdir():
            opened = cast(Callable[[], IO[bytes]], partial(archive.extractfile, entry))
            kind: Kind = "file" if entry.isfile() else "other"
            yield Member(path, entry.size, opened, kind, bool(entry.mode & 0o100))


def _counted(members: Iterable[Member], name: str) -> list[Member]:
    listed = list(islice(members, limits.ENTRIES + 1))
    if len(listed) > limits.ENTRIES:
        raise Refusal("refused.count", name=name, most=limits.ENTRIES)
    return listed


class _Rationed:
    """zipfile and tarfile read an index or a header whole, however large it claims to be."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self.ration: int | None = limits.INDEX_BYTES
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable
        self._file, self._name = file, name

    def read(self, size: int = -1) -> bytes:
        if self.ration is None:
            return self._file.read(size)
        data = self._file.read(size if 0 <= size <= self.ration else self.ration + 1)
        self.ration -= len(data)
        if self.ration < 0:
            raise Refusal("refused.index", name=self._name)
        return data
