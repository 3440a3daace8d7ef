"""Finding the problems in a student's files for their editor, behind any check that is waiting."""

import asyncio
import posixpath
from collections.abc import Hashable

from checker.editing.formatting import FORMATTED
from checker.editing.problems import Problem, file_problems, folder_problems, is_validated
from checker.evidence.folder import Folder
from checker.evidence.gathering import runs_in
from sandbox.client import Sandbox
from sandbox.tree import Tree
from web.attempts.tenancy import Tenancy


class Validation:
    def __init__(self, tenancy: Tenancy, sandbox: Sandbox) -> None:
        self._line = tenancy.site.checks
        self._who = f"{tenancy.attempt_id}/editor"
        self._sandbox = sandbox
        self._turn = asyncio.Lock()
        self._latest: tuple[Hashable, list[Problem]] = None, []

    async def problems(self, path: str) -> tuple[list[Problem], Tree]:
        """Those of the folder that holds `path`, and the files in which they were found.

        `path` is relative to the home folder.
        """
        above, name = posixpath.split(path)
        if not is_validated(name) and not name.endswith(FORMATTED):
            return [], Tree()
        async with self._turn:
            try:
                self._line.join(self._who, yielding=True)
                await self._line.wait(self._who)
                folder = await self._folder(above)
                if not is_validated(name):
                    return await file_problems(self._sandbox, folder, name), folder.tree
                # Two tabs ask about each change.
                if (subject := await asyncio.to_thread(_subject, folder)) != self._latest[0]:
                    self._latest = subject, await folder_problems(self._sandbox, folder)
                return self._latest[1], folder.tree
            finally:
                self._line.leave(self._who)

    async def _folder(self, path: str) -> Folder:
        workspace = self._sandbox.workspace
        history, tree = await asyncio.gather(workspace.history(), workspace.capture())
        runs = await asyncio.to_thread(runs_in, history, tree)
        return Folder(path, tree, history, runs, self._sandbox.spec.engines)


def _subject(folder: Folder) -> Hashable:
    files = frozenset((path, entry.digest) for path, entry in folder.tree.entries.items())
    return folder.path, folder.engine, files
