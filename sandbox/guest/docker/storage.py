"""A copy of the daemon's folder: images, volumes, and each container with its id and its files."""

import contextlib
import os
import stat
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import msgpack

from sandbox.guest import home
from sandbox.guest.layout import DOCKER_DATA, DOCKER_IMAGES

MAX_BYTES = 16 * 1024 * 1024
MAX_ENTRIES = 50_000
_KEPT = ("containers", "image", "network", "volumes", "vfs")
"""The rest describes processes, which do not outlast the daemon."""


class Entry(NamedTuple):
    path: bytes
    mode: int
    mtime_ns: int
    data: bytes | None
    """None for a file that is as the toolchain's images have it."""


def take() -> bytes:
    """Past the limits, the largest and the deepest of the containers' own files are left out."""
    entries, room = [], MAX_BYTES
    for path, status in sorted(_walk(), key=lambda found: found[1].st_size):
        with contextlib.suppress(OSError):
            data: bytes | None = b""
            if stat.S_ISLNK(status.st_mode):
                data = os.readlink(_place(path))
            elif stat.S_ISREG(status.st_mode):
                if _is_original(path, status):
                    data = None
                elif (room := room - status.st_size) < 0:
                    continue
                else:
                    fd = os.open(_place(path), os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
                    with open(fd, "rb") as file:
                        data = file.read(status.st_size) or b""
            elif not stat.S_ISDIR(status.st_mode):
                continue
            entries.append(Entry(path, status.st_mode, status.st_mtime_ns, data))
    return zlib.compress(msgpack.packb(sorted(entries)), 1)


def put_back(copy: bytes) -> None:
    """The daemon must not be running. No bytes at all leave the folder empty."""
    for name in os.listdir(DOCKER_DATA):
        home.empty(f"{DOCKER_DATA}/{name}")
    entries = [Entry(*each) for each in msgpack.unpackb(zlib.decompress(copy))] if copy else []
    for path, mode, _, data in entries:
        if stat.S_ISDIR(mode):
            os.mkdir(_place(path))
        elif stat.S_ISLNK(mode):
            os.symlink(data or b"", _place(path))
        else:
            if data is None:
                with open(_original(path), "rb") as original:
                    data = original.read()
            with open(_place(path), "xb") as file:
                file.write(data)
    for path, mode, mtime_ns, _ in reversed(entries):
        os.utime(_place(path), ns=(mtime_ns, mtime_ns), follow_symlinks=False)
        if not stat.S_ISLNK(mode):
            os.chmod(_place(path), stat.S_IMODE(mode))


def _walk() -> Iterator[tuple[bytes, os.stat_result]]:
    """Shallowest first."""
    paths = [name.encode() for name in _KEPT]
    for path in paths:
        with contextlib.suppress(OSError):
            yield path, (status := os.lstat(_place(path)))
            if stat.S_ISDIR(status.st_mode):
                names = os.listdir(_place(path))[: MAX_ENTRIES - len(paths)]
                paths.extend(path + b"/" + name for name in names)


def _is_original(path: bytes, status: os.stat_result) -> bool:
    """Every file of the toolchain has one time, long past, so any write shows."""
    if not path.startswith(b"vfs/dir/"):
        return False
    try:
        original = os.lstat(_original(path))
    except OSError:
        return False
    return (original.st_size, original.st_mtime) == (status.st_size, status.st_mtime)


def _original(path: bytes) -> bytes:
    return f"{DOCKER_IMAGES}/files/".encode() + path.split(b"/", 3)[-1]


def _place(path: bytes) -> bytes:
    return f"{DOCKER_DATA}/".encode() + path
