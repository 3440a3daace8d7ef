"""A copy of a sandbox's home folder, held by the server."""

import hashlib
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from sandbox.guest.layout import HOME
from sandbox.records import Record


def _inside(path: str) -> str:
    if "\0" in path or {"", ".", ".."} & set(path.split("/")):
        raise ValueError(f"{path!r} is not a plain path inside the home folder")
    return path


HomePath = Annotated[str, AfterValidator(_inside)]
"""Relative to the home folder, such as `lab/main.tf`."""


class Entry(Record):
    kind: Literal["file", "folder", "link"]
    mode: Annotated[int, Field(ge=0, le=0o777)] = 0o644
    mtime: float = 0
    data: bytes = b""
    """A file's content, or a link's target."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


class Tree(Record):
    entries: dict[HomePath, Entry] = {}
    skipped: tuple[str, ...] = ()
    """Paths left out because the folder is past the limits of a copy: the largest go first."""

    def read(self, path: str) -> bytes | None:
        """The content of the file at `path`, following links that stay in the home folder."""
        entry = self.entries.get(self.resolve(path) or "")
        return entry.data if entry and entry.kind == "file" else None

    def resolve(self, path: str) -> str | None:
        """`path`, absolute or relative to the home folder, with links and `..` taken out."""
        home = HOME.split("/")[1:]
        pending = path.split("/")[::-1]
        parts = [] if path.startswith("/") else list(home)
        hops = 0
        while pending:
            name = pending.pop()
            if name == "..":
                del parts[-1:]
            elif name not in ("", "."):
                parts.append(name)
                inside = parts[: len(home)] == home
                entry = self.entries.get("/".join(parts[len(home) :])) if inside else None
                if entry and entry.kind == "link":
                    if (hops := hops + 1) > 40:
                        return None
                    target = entry.data.decode(errors="replace")
                    parts = [] if target.startswith("/") else parts[:-1]
                    pending += target.split("/")[::-1]
        return "/".join(parts[len(home) :]) if parts[: len(home)] == home else None
