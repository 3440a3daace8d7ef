"""An attempt's terminals."""

import asyncio

from sandbox.client import Sandbox
from sandbox.container import Program
from web.attempts.changes import workbench_topic
from web.attempts.start import SHELL
from web.attempts.tenancy import Tenancy
from web.errors import NotFound, NotNow
from web.languages import _

NAMES = (SHELL, "2", "3", "4", "5", "6")


class Terminals:
    """The first is always there: it starts anew when it is next wanted. The others end for good."""

    def __init__(self, tenancy: Tenancy, sandbox: Sandbox) -> None:
        self._tenancy = tenancy
        self._workspace = sandbox.workspace
        self._turn = asyncio.Lock()

    async def names(self) -> list[str]:
        running = {shell.name for shell in await self._workspace.terminals()}
        return [name for name in NAMES if name == SHELL or name in running]

    async def open(self) -> str:
        async with self._turn:
            taken = await self.names()
            name = next((each for each in NAMES if each not in taken), None)
            if name is None:
                raise NotNow(_("A lab has {count} terminals at most. Close one.", count=len(NAMES)))
            await self._workspace.terminal(name)
        self.announce()
        return name

    async def attach(self, name: str, columns: int, rows: int) -> tuple[Program, int]:
        """The shell, and the length of its scrollback. Raises NotFound."""
        async with self._turn:
            if name != SHELL and name not in await self.names():
                raise NotFound(_("There is no such terminal."))
            return await self._workspace.terminal(name, columns, rows)

    async def close(self, name: str) -> None:
        shell, _scrollback = await self.attach(name, 80, 24)
        await shell.forget()
        self.announce()

    def announce(self) -> None:
        self._tenancy.site.changes.announce(workbench_topic(self._tenancy.attempt_id))
