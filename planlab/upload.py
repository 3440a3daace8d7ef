"""Copies a folder of this machine into a sandbox's workdir."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from planlab.console import BadUsage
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
    for parent, folders, names in os.walk(folder):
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
            try:
                name = str(path.relative_to(folder))
                found.append(File(name, path.read_bytes(), bool(status.st_mode & 0o100)))
            except OSError as error:
                raise BadUsage(f"{path} cannot be read: {error.strerror}.") from None
    return found


async def send(files: Iterable[File], workspace: Workspace) -> None:
    for file in files:
        await workspace.write_file(*file)
