"""What an editor does to files besides reading and writing them."""

import os
from collections.abc import Callable

from sandbox.guest import files, home
from sandbox.guest.wire import Failure


class Editing:
    def __init__(self, workdir: str, stirred: Callable[[], None]) -> None:
        self._workdir, self._stirred = workdir, stirred

    async def make_folder(self, path: str) -> None:
        os.makedirs(self._vacant(path))
        self._stirred()

    async def move(self, path: str, to: str) -> None:
        source = self._named(path)
        os.lstat(source)
        target = self._vacant(to)
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.rename(source, target)
        self._stirred()

    async def remove(self, path: str, expected: list[str] | None) -> None:
        target = self._named(path)
        os.lstat(target)
        files.require(target, expected)
        home.empty(target)
        self._stirred()

    def _named(self, path: str) -> str:
        """A link itself, rather than what it leads to."""
        folder, name = os.path.split(path)
        return os.path.join(files.locate(self._workdir, folder), name)

    def _vacant(self, path: str) -> str:
        if os.path.lexists(target := self._named(path)):
            raise Failure("changed", f"{path} already exists.")
        return target
