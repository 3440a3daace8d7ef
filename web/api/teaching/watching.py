"""The socket that mirrors a student's terminal. Nothing that it receives reaches the sandbox."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, WebSocket

from sandbox.errors import Refused, SandboxError
from sandbox.records import Shell
from sandbox.workspace import Workspace
from web.api import sockets
from web.api.access import Attempts, Credential
from web.api.schemas import Schema
from web.api.teaching import staff_sockets
from web.api.teaching.access import SignedIn, Staff, StaffAttempt, Store
from web.api.terminal import NO_SANDBOX, SHELL_ENDED
from web.errors import Ended
from web.racing import first

router = APIRouter()

LOOK_EVERY = 0.5
BYTES_A_SECOND = 512 * 1024
"""A flood is skipped through, and never waits for the watcher."""
MOST_SHELLS, MOST_COLUMNS, MOST_ROWS = 32, 500, 200


class Shells(Schema):
    type: Literal["shells"] = "shells"
    shells: list[Shell]
    shown: str | None


@router.websocket("/classes/{class_id}/attempts/{attempt_id}/terminal")
async def watch_terminal(
    socket: WebSocket,
    attempt: StaffAttempt,
    taught: Staff,
    account: SignedIn,
    secret: Credential,
    store: Store,
    registry: Attempts,
    shell: Annotated[str, Query(max_length=100)] = "",
) -> None:
    async def watch() -> int:
        try:
            workspace = (await registry.live(attempt.id)).sandbox.workspace
            with registry.site.watchers.watching(attempt.id, account.name):
                await _Mirror(socket, workspace).run(shell)
        except Refused:
            pass  # the shell was closed between two looks
        except (Ended, SandboxError):
            return NO_SANDBOX
        return SHELL_ENDED

    # Counted apart from the student's own sockets, so that neither can use up the other's.
    async with sockets.accepted(socket, f"watching {attempt.id}"):
        await staff_sockets.show(socket, store, secret, taught.id, watch())


class _Mirror:
    def __init__(self, socket: WebSocket, workspace: Workspace) -> None:
        self._socket = socket
        self._workspace = workspace
        self._told: Shells | None = None

    async def run(self, wanted: str) -> None:
        """Show the shell `wanted`, or else the oldest, and return when it ends."""
        while not (shells := await self._shells()):
            await self._tell(shells, None)
            await asyncio.sleep(LOOK_EVERY)
        name = wanted if any(each.name == wanted for each in shells) else shells[0].name
        await self._tell(shells, name)
        await first(self._relay(name), self._follow_shells(name))

    async def _relay(self, name: str) -> None:
        offset = 0
        while (piece := await self._workspace.peek(name, offset)).data:
            offset = piece.end
            await sockets.send(self._socket, piece.data)
            await asyncio.sleep(0.02 + len(piece.data) / BYTES_A_SECOND)

    async def _follow_shells(self, name: str) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            await self._tell(await self._shells(), name)

    async def _shells(self) -> list[Shell]:
        return [
            Shell(
                name=each.name,
                columns=min(max(each.columns, 2), MOST_COLUMNS),
                rows=min(max(each.rows, 1), MOST_ROWS),
            )
            for each in (await self._workspace.terminals())[:MOST_SHELLS]
        ]

    async def _tell(self, shells: list[Shell], shown: str | None) -> None:
        if (frame := Shells(shells=shells, shown=shown)) != self._told:
            self._told = frame
            await sockets.send(self._socket, frame)
