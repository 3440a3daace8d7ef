"""What both sockets share: a limit on their number, keep-alives, and a quiet end."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator
from typing import NoReturn

from fastapi import HTTPException, WebSocket, WebSocketDisconnect
from pydantic import BaseModel
from starlette.websockets import WebSocketState

from web.api.schemas import Ping
from web.languages import _

MAX_SOCKETS = 32
MAX_FRAME = 1024 * 1024
PING_EVERY = 20


@contextlib.asynccontextmanager
async def accepted(socket: WebSocket, attempt_id: str) -> AsyncIterator[None]:
    """Accept the socket, and leave the block without an error when its client goes away."""
    open_sockets: Counter[str] = socket.app.state.open_sockets
    if open_sockets[attempt_id] >= MAX_SOCKETS:
        raise HTTPException(429, _("This attempt is open in too many tabs. Close some."))
    open_sockets[attempt_id] += 1
    try:
        await socket.accept()
        with contextlib.suppress(WebSocketDisconnect):
            yield
    finally:
        open_sockets[attempt_id] -= 1
        if not open_sockets[attempt_id]:
            del open_sockets[attempt_id]


async def send(socket: WebSocket, frame: BaseModel | bytes) -> None:
    """Raises WebSocketDisconnect, also when another task was first to find the client gone."""
    if WebSocketState.DISCONNECTED in (socket.client_state, socket.application_state):
        raise WebSocketDisconnect
    if isinstance(frame, bytes):
        await socket.send_bytes(frame)
    else:
        await socket.send_text(frame.model_dump_json())


async def receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    frame: str | bytes = message.get("text") or message.get("bytes") or b""
    return frame


async def close(socket: WebSocket, code: int) -> None:
    if WebSocketState.DISCONNECTED not in (socket.client_state, socket.application_state):
        await socket.close(code)


async def keep_alive(socket: WebSocket) -> NoReturn:
    while True:
        await asyncio.sleep(PING_EVERY)
        await send(socket, Ping())


async def ignore_input(socket: WebSocket) -> NoReturn:
    """Raises WebSocketDisconnect when the client goes away."""
    while True:
        await receive(socket)
