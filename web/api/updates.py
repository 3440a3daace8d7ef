"""The socket that keeps a page's view of an attempt up to date."""

import asyncio
from typing import NoReturn

from fastapi import APIRouter, WebSocket

from web.api import sockets, views
from web.api.access import Attempts, Own
from web.api.schemas import Update
from web.attempts.registry import Registry
from web.racing import first

router = APIRouter()


@router.websocket("/attempts/{id}/updates")
async def updates(socket: WebSocket, attempt: Own, registry: Attempts) -> None:
    async with sockets.accepted(socket, attempt.id):
        await first(
            _follow(socket, registry, attempt.id),
            sockets.ignore_input(socket),
            sockets.keep_alive(socket),
        )


async def _follow(socket: WebSocket, registry: Registry, attempt_id: str) -> NoReturn:
    with registry.site.changes.watch(attempt_id) as changed:
        while True:
            changed.clear()
            await sockets.send(
                socket, Update(attempt=await views.attempt_view(registry, attempt_id))
            )
            await changed.wait()
            await asyncio.sleep(0.01)  # changes come in bursts
