"""An attempt's files: from its sandbox while there is one, and from the store afterwards."""

import asyncio
import contextlib
import io
import re
import stat
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime

from sandbox.errors import FileMissing, SandboxGone
from sandbox.tree import Entry, Tree
from web.attempts.registry import Registry
from web.errors import BadPath, Ended, NotFound
from web.store import snapshots
from web.store.attempts import Attempt

_ZIP_YEARS = (315_619_200, 4_102_444_800)
"""A zip can't hold a time before 1980, or one much past 2100."""


class Files:
    def __init__(self, registry: Registry, attempt: Attempt, workdir: str) -> None:
        self._registry = registry
        self._attempt = attempt
        self._workdir = workdir

    async def read(self, path: str) -> bytes:
        inside = self._inside(path)
        missing = NotFound(f"There is no file {path!r}.")
        try:
            live = await self._registry.live(self._attempt.id)
            return await live.sandbox.workspace.read_file(path)
        except FileMissing:
            raise missing from None
        except (Ended, SandboxGone):
            if (data := (await self._stored()).read(inside)) is None:
                raise missing from None
            return data

    async def write(self, path: str, data: bytes) -> None:
        inside = self._inside(path)
        live = await self._registry.live(self._attempt.id)
        await live.clock.extend()
        await live.write_file(inside, data)

    async def listing(self) -> tuple[dict[str, Entry], tuple[str, ...]]:
        """The workdir's files by their paths in it, and what was too large to copy."""
        tree = await self._tree()
        return await asyncio.to_thread(lambda: dict(self._work(tree))), tree.skipped

    async def archive(self) -> bytes:
        files, _ = await self.listing()
        return await asyncio.to_thread(zipped, files)

    async def _tree(self) -> Tree:
        with contextlib.suppress(Ended, SandboxGone):
            live = await self._registry.live(self._attempt.id)
            return await live.sandbox.workspace.capture()
        return await self._stored()

    async def _stored(self) -> Tree:
        database = self._registry.site.database
        latest = await database.read(snapshots.load, self._attempt.id, "latest")
        return latest.files if latest else Tree()

    def _work(self, tree: Tree) -> Iterator[tuple[str, Entry]]:
        """Plain files only: unpacked elsewhere, a link could point anywhere."""
        prefix = f"{self._workdir}/"
        for path, entry in sorted(tree.entries.items()):
            name = path.removeprefix(prefix)
            if (
                path.startswith(prefix)
                and entry.kind == "file"
                and ".terraform" not in name.split("/")
            ):
                yield name, entry

    def _inside(self, path: str) -> str:
        parts = path.split("/")
        if "\0" in path or {"", ".", ".."} & set(parts):
            raise BadPath(f"{path!r} is not a plain path inside the workdir, such as main.tf.")
        if len(path) > 1000 or any(len(part.encode()) > 255 for part in parts):
            raise BadPath("A path may have 1,000 characters, and each name in it 255 bytes.")
        return f"{self._workdir}/{path}"


def modified(entry: Entry) -> datetime:
    """`touch` can set any time at all."""
    earliest, latest = _ZIP_YEARS
    return datetime.fromtimestamp(max(earliest, min(latest, entry.mtime)), UTC)


def zipped(files: dict[str, Entry]) -> bytes:
    """A zip that unpacks inside its folder on any system."""
    buffer, taken = io.BytesIO(), set[str]()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, entry in files.items():
            # Windows reads a backslash as a separator and a colon as a drive, and trims ".. ".
            name = re.sub(r"[\\:\x00-\x1f]|(?<![^/])[. ]+(?![^/])", "_", path)
            while name in taken or (name != path and name in files):
                name = f"{name}_{len(taken)}"
            taken.add(name)
            info = zipfile.ZipInfo(name, modified(entry).timetuple()[:6])
            info.external_attr = (stat.S_IFREG | (0o755 if entry.mode & 0o100 else 0o644)) << 16
            archive.writestr(info, entry.data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
