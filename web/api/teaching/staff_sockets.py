"""A socket that only shows things, and only for as long as its caller is on the class's staff."""

import asyncio
from collections.abc import Coroutine
from typing import Any, NoReturn

from fastapi import WebSocket
from sqlalchemy import Connection

from web.accounts import records as accounts
from web.api import sockets
from web.classes import records
from web.racing import first
from web.store.database import Database

ASK_EVERY = 2
NOT_STAFF = 4403


async def show(
    socket: WebSocket,
    store: Database,
    secret: str | None,
    class_id: str,
    showing: Coroutine[Any, Any, int],
) -> None:
    """Run `showing` on an accepted socket, and close that with the code that it gives."""

    def allowed(db: Connection) -> bool:
        account = accounts.holder(db, secret or "")
        return bool(account and records.staffed_by(db, account.id, class_id))

    async def until_dismissed() -> int:
        while await store.read(allowed):  # noqa: ASYNC110 (another process may revoke it)
            await asyncio.sleep(ASK_EVERY)
        return NOT_STAFF

    code = await first(showing, until_dismissed(), _ignore(socket), sockets.keep_alive(socket))
    await sockets.close(socket, code)


async def _ignore(socket: WebSocket) -> NoReturn:
    while True:
        await sockets.receive(socket)
