"""Copies a folder of this machine into a sandbox's workdir."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, NoReturn

from planlab.console import BadUsage
from sandbox.errors import Refused
from sandbox.guest.layout import MAX_ENTRIES, MAX_FILE, MAX_TREE
from sandbox.workspace import Workspace

_LEFT_OUT = {".git", ".terraform"}


class File(NamedTuple):
    name: str
    data: bytes
    executable: bool


def gather(folder: Path) -> list[File]:
    """Raises BadUsage, naming the file that cannot be copied."""
    found: list[File] = []
    room, top = MAX_TREE, folder.resolve()
    for parent, folders, names in os.walk(folder, onerror=_unreadable):
        folders[:] = sorted(set(folders) - _LEFT_OUT)
        for path in (Path(parent, name) for name in folders):
            if path.is_symlink():
                raise BadUsage(f"{path} is a link to a folder. Copy that folder in its place.")
        for path in (Path(parent, name) for name in sorted(names)):
            if not path.is_file() or not path.resolve().is_relative_to(top):
                raise BadUsage(f"{path} is not an ordinary file inside {folder}. Remove it.")
            status = path.stat()
            room -= status.st_size
            if status.st_size > MAX_FILE or room < 0 or len(found) == MAX_ENTRIES:
                raise BadUsage(
                    f"{path} does not fit: a sandbox takes {MAX_FILE >> 20} MiB in a file, and"
                    f" {MAX_TREE >> 20} MiB in {MAX_ENTRIES} files in all."
                )
            name = require_text(str(path.relative_to(folder)))
            try:
                found.append(File(name, path.read_bytes(), bool(status.st_mode & 0o100)))
            except OSError as error:
                _unreadable(error)
    return found


async def send(files: Iterable[File], workspace: Workspace) -> None:
    for file in files:
        try:
            await workspace.write_file(*file)
        except Refused as error:
            raise BadUsage(f"{file.name} could not be copied. {error}") from None


def require_text(name: str) -> str:
    """Names and arguments travel to a sandbox as UTF-8."""
    try:
        name.encode()
    except UnicodeEncodeError:
        raise BadUsage(f"{os.fsencode(name)!r} is not UTF-8, which a sandbox needs.") from None
    return name


def _unreadable(error: OSError) -> NoReturn:
    raise BadUsage(f"{error.filename} cannot be read: {error.strerror}.") from None
