"""The socket between a browser's terminal and the student's shell."""

import asyncio
import contextlib
from typing import Annotated, Literal, NoReturn

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError

from sandbox.container import Program
from sandbox.errors import Refused, SandboxError
from web.api import sockets
from web.api.access import Attempts, Own
from web.api.keystrokes import typed
from web.api.schemas import Ack, ClientControl, Ping, Rejected, Replayed, Resize, Schema, ShellExit
from web.attempts.live import Live
from web.attempts.start import SHELL
from web.errors import Ended, NotFound
from web.racing import first

router = APIRouter()

ECHO = 8
"""Output of up to this many bytes is taken for the echo of a key."""
WINDOW = 256 * 1024
BACKLOG = 16
"""Frames of input held for a shell that is not reading."""
SHELL_ENDED, NO_SANDBOX = 1000, 4409
CLOSED = 137
"""The exit code of a shell that was killed."""

Size = Annotated[int | None, Query(ge=1, le=1000)]
_CONTROL = TypeAdapter[Resize | Ack | Ping](ClientControl)


class OpenedTerminal(Schema):
    name: str


@router.post("/attempts/{id}/terminals", status_code=201)
async def open_terminal(attempt: Own, registry: Attempts) -> OpenedTerminal:
    live = await registry.live(attempt.id)
    await live.clock.extend()
    return OpenedTerminal(name=await live.terminals.open())


@router.delete("/attempts/{id}/terminals/{name}", status_code=204)
async def close_terminal(name: str, attempt: Own, registry: Attempts) -> None:
    await (await registry.live(attempt.id)).terminals.close(name)


@router.websocket("/attempts/{id}/terminal")
async def terminal(
    socket: WebSocket,
    attempt: Own,
    registry: Attempts,
    name: str = SHELL,
    columns: Size = None,
    rows: Size = None,
    flow: Literal["ack"] | None = None,
) -> None:
    async def attach() -> int:
        try:
            live = await registry.live(attempt.id)
            shell, scrollback = await live.terminals.attach(name, columns or 80, rows or 24)
            if columns and rows:
                await shell.resize(columns, rows)
            await _Bridge(socket, shell, live, acked=flow == "ack").run(scrollback)
            live.terminals.announce()
        except (NotFound, Refused):  # the terminal has been closed
            await sockets.send(socket, ShellExit(exit_code=CLOSED))
        except (Ended, SandboxError):
            return NO_SANDBOX
        return SHELL_ENDED

    async with sockets.accepted(socket, attempt.id):
        await sockets.close(socket, await first(attach(), sockets.keep_alive(socket)))


class _Bridge:
    def __init__(self, socket: WebSocket, shell: Program, live: Live, *, acked: bool) -> None:
        self._socket = socket
        self._shell = shell
        self._live = live
        self._acked = acked
        self._unacked = 0
        self._may_send = asyncio.Event()
        self._input = asyncio.Queue[bytes](BACKLOG)

    async def run(self, scrollback: int) -> None:
        """Return when the shell ends."""
        await first(self._show(scrollback), self._listen(), self._type())

    async def _show(self, scrollback: int) -> None:
        try:
            offset = await self._relay(0, scrollback)
            await sockets.send(self._socket, Replayed())
            await self._relay(offset, None)
            ended = await self._shell.wait()
            await sockets.send(self._socket, ShellExit(exit_code=ended.exit_code))
        except WebSocketDisconnect:
            await asyncio.Future()  # `_listen` ends the bridge, once it has passed on all input

    async def _relay(self, offset: int, stop: int | None) -> int:
        while stop is None or offset < stop:
            # Acks wait behind input that the shell is not reading, perhaps for want of those acks.
            while self._acked and self._unacked >= WINDOW and not self._input.full():
                self._may_send.clear()
                await self._may_send.wait()
            piece = await self._shell.read(offset)
            data = piece.data if stop is None else piece.data[: max(0, stop - piece.start)]
            if not data:
                break
            offset = piece.start + len(data)
            self._unacked += len(data)
            if len(data) > ECHO:
                self._live.stir()
            await sockets.send(self._socket, data)
        return offset

    async def _listen(self) -> NoReturn:
        try:
            while True:
                frame = await sockets.receive(self._socket)
                if isinstance(frame, str):
                    await self._obey(frame)
                elif frame:
                    if typed(frame):
                        self._live.clock.touch()
                    self._may_send.set()
                    await self._input.put(frame)
        except WebSocketDisconnect:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(2):
                    await self._input.join()
            raise

    async def _type(self) -> NoReturn:
        while True:
            data = await self._input.get()
            with contextlib.suppress(Refused):  # by a shell that has just ended
                await self._shell.write(data)
            self._input.task_done()

    async def _obey(self, frame: str) -> None:
        try:
            control = _CONTROL.validate_json(frame)
        except ValidationError:
            detail = "A text frame must be a resize, an ack or a ping. Send keys as binary frames."
            await sockets.send(self._socket, Rejected(detail=detail))
            return
        if isinstance(control, Resize):
            with contextlib.suppress(Refused):
                await self._shell.resize(control.columns, control.rows)
        elif isinstance(control, Ack):
            self._unacked = max(0, self._unacked - control.bytes)
            self._may_send.set()
