"""An attempt's files: from its sandbox while there is one, and from the store afterwards."""

import asyncio
import contextlib
import hashlib
import io
import re
import stat
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from checker.editing.formatting import FORMATTED, Unparsable, formatted
from checker.editing.problems import Problem
from sandbox.container import Expected
from sandbox.errors import Changed, FileMissing, NoRoom, Refused, SandboxGone
from sandbox.guest.layout import MAX_FILE
from sandbox.tree import Entry, Tree
from web.attempts.live import Live
from web.attempts.registry import Registry
from web.errors import BadPath, Declined, Ended, Malformed, NotFound, NotNow, Outdated
from web.languages import _
from web.store import snapshots
from web.store.attempts import Attempt

_ZIP_YEARS = (315_619_200, 4_102_444_800)
"""A zip can't hold a time before 1980, or one much past 2100."""


@dataclass(frozen=True)
class Listing:
    """The workdir's content, by paths in it."""

    files: dict[str, Entry]
    versions: dict[str, str]
    folders: list[str]
    skipped: tuple[str, ...]
    """What was too large to copy, by paths in the home folder."""


class Files:
    def __init__(self, registry: Registry, attempt: Attempt, workdir: str) -> None:
        self._registry = registry
        self._attempt = attempt
        self._workdir = workdir

    async def read(self, path: str) -> bytes:
        inside = self._inside(path)
        try:
            live = await self._registry.live(self._attempt.id)
            with _reworded(path):
                return await live.sandbox.workspace.read_file(path)
        except NoRoom:
            raise NoRoom(_("A file may be {size} MiB at most.", size=MAX_FILE >> 20)) from None
        except (Ended, SandboxGone):
            if (data := (await self._stored()).read(inside)) is None:
                raise _missing(path) from None
            return data

    async def write(self, path: str, data: bytes, expected: Expected = None) -> None:
        inside = self._inside(path)
        live = await self._active()
        with _reworded(path, Outdated(_taken(path)) if expected == [""] else None):
            stored = await live.write_file(inside, data, expected)
        if not stored:
            raise NoRoom(
                _(
                    "The file is in the sandbox, but there are too many or too large files"
                    " there for it to be stored. Delete some, and save it again."
                )
            )

    async def make_folder(self, path: str) -> None:
        self._inside(path)
        with _reworded(path, NotNow(_taken(path))):
            await (await self._active()).sandbox.workspace.make_folder(path)

    async def move(self, path: str, to: str) -> None:
        if self._inside(to).startswith(f"{self._inside(path)}/"):
            raise BadPath(_("`{path}` can't be moved into itself.", path=path))
        with _reworded(path, NotNow(_taken(to))):
            await (await self._active()).sandbox.workspace.move(path, to)

    async def remove(self, path: str, expected: Expected) -> None:
        self._inside(path)
        with _reworded(path):
            await (await self._active()).sandbox.workspace.remove(path, expected)

    async def formatted(self, path: str, expected: Expected) -> bytes:
        data = await self.read(path)
        if expected is not None and not {"*", await version(data)} & set(expected):
            raise _outdated(path)
        if not path.endswith(FORMATTED):
            raise Malformed(_("Only Terraform's own files, such as `main.tf`, can be formatted."))
        try:
            return await formatted((await self._registry.live(self._attempt.id)).sandbox, data)
        except Unparsable as failure:
            error = failure.errors[0]
            raise Malformed(
                _(
                    "The file can't be formatted until line {line} is put right: {problem}.",
                    line=error.line or 1,
                    problem=error.summary,
                )
            ) from None

    async def problems(self, path: str) -> tuple[list[Problem], Tree]:
        inside = self._inside(path)
        live = await self._registry.live(self._attempt.id)
        return await live.validation.problems(inside)

    async def listing(self) -> Listing:
        return await asyncio.to_thread(self._work, await self._tree())

    async def archive(self) -> bytes:
        return await asyncio.to_thread(zipped, (await self.listing()).files)

    def name_of(self, path: str) -> str | None:
        """What a path in the home folder is called in the workdir, if it is the student's work."""
        name = path.removeprefix(f"{self._workdir}/")
        return name if name != path and ".terraform" not in name.split("/") else None

    async def _active(self) -> Live:
        live = await self._registry.live(self._attempt.id)
        await live.clock.extend()
        return live

    async def _tree(self) -> Tree:
        with contextlib.suppress(Ended, SandboxGone):
            live = await self._registry.live(self._attempt.id)
            return await live.sandbox.workspace.capture()
        return await self._stored()

    async def _stored(self) -> Tree:
        database = self._registry.site.database
        latest = await database.read(snapshots.load, self._attempt.id, "latest")
        return latest.files if latest else Tree()

    def _work(self, tree: Tree) -> Listing:
        """No links: unpacked elsewhere, one could point anywhere."""
        entries = sorted(tree.entries.items())
        work = {name: entry for path, entry in entries if (name := self.name_of(path))}
        files = {name: entry for name, entry in work.items() if entry.kind == "file"}
        return Listing(
            files=files,
            versions={name: entry.digest for name, entry in files.items()},
            folders=[name for name, entry in work.items() if entry.kind == "folder"],
            skipped=tree.skipped,
        )

    def _inside(self, path: str) -> str:
        parts = path.split("/")
        if "\0" in path or {"", ".", ".."} & set(parts):
            raise BadPath(
                _("`{path}` is not a plain path inside the workdir, such as `main.tf`.", path=path)
            )
        if len(path) > 1000 or any(len(part.encode()) > 255 for part in parts):
            raise BadPath(_("A path may have 1,000 characters, and each name in it 255 bytes."))
        return f"{self._workdir}/{path}"


async def version(data: bytes) -> str:
    return await asyncio.to_thread(lambda: hashlib.sha256(data).hexdigest())


@contextlib.contextmanager
def _reworded(path: str, if_changed: Declined | None = None) -> Iterator[None]:
    """The sandbox refuses in English."""
    try:
        yield
    except FileMissing:
        raise _missing(path) from None
    except Changed:
        raise if_changed or _outdated(path) from None
    except NoRoom:
        raise NoRoom(
            _("The sandbox's disk is full. Delete files that you don't need, then try again.")
        ) from None
    except Refused as refusal:
        raise BadPath(
            _("The sandbox can't use `{path}`. It says: `{reason}`", path=path, reason=str(refusal))
        ) from None


def _missing(path: str) -> NotFound:
    return NotFound(_("There is no file `{path}`.", path=path))


def _outdated(path: str) -> Outdated:
    return Outdated(_("`{path}` has changed since you read it, and was left as it is.", path=path))


def _taken(path: str) -> str:
    return _("`{path}` already exists.", path=path)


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
