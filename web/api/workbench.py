"""The socket that tells a page when an attempt's files or terminals have changed."""

import asyncio
import contextlib
from typing import Literal

from fastapi import APIRouter, WebSocket

from sandbox.errors import SandboxError
from web.api import sockets
from web.api.access import Attempts, Own
from web.api.schemas import Schema
from web.api.terminal import NO_SANDBOX
from web.attempts.changes import workbench_topic
from web.errors import Ended
from web.racing import first

router = APIRouter()


class WorkbenchNews(Schema):
    type: Literal["workbench"] = "workbench"
    terminals: list[str]


@router.websocket("/attempts/{id}/workbench")
async def workbench(socket: WebSocket, attempt: Own, registry: Attempts) -> None:
    async def follow() -> None:
        with (
            registry.site.changes.watch(workbench_topic(attempt.id)) as changed,
            contextlib.suppress(Ended, SandboxError),
        ):
            while True:
                changed.clear()
                live = await registry.live(attempt.id)
                await sockets.send(socket, WorkbenchNews(terminals=await live.terminals.names()))
                await changed.wait()
                await asyncio.sleep(0.02)  # changes come in bursts

    async with sockets.accepted(socket, attempt.id):
        await first(follow(), sockets.ignore_input(socket), sockets.keep_alive(socket))
        await sockets.close(socket, NO_SANDBOX)
