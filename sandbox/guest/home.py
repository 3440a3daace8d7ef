"""The home folder as a whole: its listing, a copy of it, and putting a copy back."""

import collections
import contextlib
import hashlib
import os
import re
import shutil
import stat
import time
from collections.abc import Collection, Mapping
from typing import Any

from sandbox.guest import files, layout
from sandbox.guest.layout import HOME, MAX_ENTRIES, MAX_FILE, MAX_TREE, MIRROR, PLATFORM
from sandbox.guest.wire import Failure

Listing = dict[str, os.stat_result]

_PROVIDER = re.compile(rf"(?:^|/)\.terraform/providers/((?:[^/]+/){{4}}{PLATFORM})$")
_IN_PROVIDER = re.compile(rf"{_PROVIDER.pattern.removesuffix('$')}/")
_CONFIGURATION = re.compile(r"\.(tf|tofu|tfvars)(\.json)?$")
_SETTLED_NS = 50_000_000


def listing() -> tuple[Listing, list[str]]:
    """Everything up to the limit, shallowest first, and the folders that were not read whole."""
    found: Listing = {}
    unread: list[str] = []
    folders = collections.deque([""])
    while folders:
        folder = folders.popleft()
        try:
            with os.scandir(f"{HOME}/{folder}") as entries:
                for entry in entries:
                    if len(found) >= MAX_ENTRIES:
                        return found, [*unread, folder or "./", *folders]
                    path = folder + entry.name
                    with contextlib.suppress(FileNotFoundError):
                        found[path] = entry.stat(follow_symlinks=False)
                        if stat.S_ISDIR(found[path].st_mode) and not _PROVIDER.search(path):
                            folders.append(f"{path}/")
        except OSError:
            unread.append(folder or "./")
    return found, unread


class Home:
    def __init__(self) -> None:
        self._digests: dict[str, tuple[tuple[int, int], str]] = {}

    def configuration(self, found: Listing) -> dict[str, str]:
        """By folder. Saving a file unchanged is no edit, and neither is what `init` copies."""
        parts: dict[str, bytes] = collections.defaultdict(bytes)
        for path in sorted(found):
            if _CONFIGURATION.search(path) and "/." not in f"/{path}":
                with contextlib.suppress(OSError, Failure):
                    stamp = f"{path}\0{self._digest(path, found[path])}"
                    parts[os.path.dirname(f"{HOME}/{path}")] += os.fsencode(stamp)
        return {folder: hashlib.sha256(part).hexdigest()[:24] for folder, part in parts.items()}

    async def capture(self, held: list[str]) -> dict[str, object]:
        """A file whose digest is in `held` comes without its content."""
        found, skipped = listing()
        known, room = set(held), MAX_TREE
        entries: dict[str, dict[str, object]] = {}
        for path, status in sorted(found.items(), key=lambda item: item[1].st_size):
            try:
                if link := _provider_link(path):
                    entry: dict[str, object] = {"kind": "link", "data": link}
                elif stat.S_ISLNK(status.st_mode):
                    entry = {"kind": "link", "data": os.readlink(os.fsencode(f"{HOME}/{path}"))}
                elif stat.S_ISDIR(status.st_mode):
                    entry = {"kind": "folder", "mode": status.st_mode & 0o777}
                elif not stat.S_ISREG(status.st_mode):
                    continue
                elif status.st_size > min(room, MAX_FILE):
                    skipped.append(path)
                    continue
                else:
                    room -= status.st_size
                    entry = {"kind": "file", "mode": status.st_mode & 0o777}
                    entry["mtime"] = status.st_mtime
                    if known and (digest := self._digest(path, status)) in known:
                        entry["held"] = digest
                    else:
                        entry["data"] = files.read(f"{HOME}/{path}")
                entries[path] = entry
            except FileNotFoundError:
                pass
            except (OSError, Failure):
                skipped.append(path)
        self._digests = {path: self._digests[path] for path in self._digests.keys() & found.keys()}
        return {"entries": dict(sorted(entries.items())), "skipped": skipped}

    def _digest(self, path: str, status: os.stat_result) -> str:
        stamp = (status.st_ino, status.st_ctime_ns)
        if path in self._digests and self._digests[path][0] == stamp:
            return self._digests[path][1]
        digest = hashlib.sha256(files.read(f"{HOME}/{path}")).hexdigest()
        # Times are coarse, so a file changed just now may change again under the same stamp.
        if stat.S_ISREG(status.st_mode) and time.time_ns() - status.st_ctime_ns > _SETTLED_NS:
            self._digests[path] = stamp, digest
        return digest


def restore(entries: Mapping[str, Mapping[str, Any]], skipped: Collection[str] = ()) -> None:
    """Folders that stay are not made anew, since a shell may be standing in one."""
    # Of a provider that came as a folder, only its place counts.
    entries = {
        path[: inside.end() - 1] if (inside := _IN_PROVIDER.search(path)) else path: entry
        for path, entry in entries.items()
    }
    folders = {p for p in entries if entries[p]["kind"] == "folder" and not _PROVIDER.search(p)}
    for path in entries:
        while (path := os.path.dirname(path)) and path not in folders:
            folders.add(path)
    _clear(HOME, folders, {path.rstrip("/") for path in skipped})
    for path in sorted(folders):
        os.makedirs(f"{HOME}/{path}", exist_ok=True)
    for path, entry in entries.items():
        target = f"{HOME}/{path}"
        if path in folders:
            continue
        if link := _provider_link(path) or (entry["kind"] == "link" and entry["data"]):
            empty(target)
            os.symlink(link, os.fsencode(target))
        else:
            files.write(target, entry["data"], entry["mode"])
            os.utime(target, (entry["mtime"] or time.time(),) * 2)
    for path in sorted(folders & entries.keys(), reverse=True):
        os.chmod(f"{HOME}/{path}", entries[path]["mode"])


def wipe() -> None:
    """Empty every folder that a program can write to, but for the agent's own sockets.

    Empty folders wait for the next `restore`, since a provider may be standing in one.
    """
    _clear(
        HOME, {path for path, status in listing()[0].items() if stat.S_ISDIR(status.st_mode)}, ()
    )
    for top in ("/tmp", "/dev/shm"):
        _clear(top, (), ())
    sockets = [layout.AGENT_SOCKET, layout.BROKER_KNOCK, layout.BROKER_SILENCE]
    sockets += [layout.DOCKER_SOCKET] if os.path.exists(layout.DOCKER) else []
    ours = [os.path.relpath(path, "/run") for path in (layout.RUN, *sockets)]
    _clear("/run", ours[:1], ours[1:])


def empty(path: str) -> None:
    """Remove what is at `path`, whatever its owner did to the permissions."""
    if os.path.isdir(path) and not os.path.islink(path):
        _unlock(path)
        for folder, names, _ in os.walk(path):
            for name in names:
                _unlock(os.path.join(folder, name))
        shutil.rmtree(path)
    elif os.path.lexists(path):
        os.unlink(path)


def _clear(top: str, folders: Collection[str], spared: Collection[str]) -> None:
    """Remove all under `top` but the `folders` themselves, and `spared` with what it holds."""
    pending = [""]
    while pending:
        folder = pending.pop()
        _unlock(f"{top}/{folder}")
        for entry in list(os.scandir(f"{top}/{folder}")):
            if (path := folder + entry.name) in spared:
                continue
            if path in folders and entry.is_dir(follow_symlinks=False):
                pending.append(f"{path}/")
            else:
                empty(entry.path)


def _unlock(folder: str) -> None:
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK) and not os.path.islink(folder):
        os.chmod(folder, 0o755)


def _provider_link(path: str) -> bytes | None:
    """An installed provider is always the toolchain's, whatever has been put in its place."""
    match = _PROVIDER.search(path)
    return os.fsencode(f"{MIRROR}/{match[1]}") if match else None
