"""Routes for the live grid."""

import asyncio
import time

from fastapi import APIRouter, WebSocket

from web.api import sockets
from web.api.access import Credential
from web.api.teaching import staff_sockets
from web.api.teaching.access import StaffAssignment, Store
from web.errors import NotFound
from web.monitoring.board import Board
from web.monitoring.sights import Grid, change
from web.store.database import Database

router = APIRouter(prefix="/classes/{class_id}/assignments/{assignment_id}/grid")

LOOK_EVERY = 1
SHARE = 20
"""A busy server spends one part in this many of its time on an open grid."""
LONGEST_PAUSE = 5
GONE = 4404


@router.get("")
async def get_grid(assignment: StaffAssignment, store: Store) -> Grid:
    return await store.read(Board(assignment.id).look)


@router.websocket("/updates")
async def grid_updates(
    socket: WebSocket, assignment: StaffAssignment, secret: Credential, store: Store
) -> None:
    async with sockets.accepted(socket, assignment.id):
        following = _follow(socket, store, Board(assignment.id))
        await staff_sockets.show(socket, store, secret, assignment.class_id, following)


async def _follow(socket: WebSocket, store: Database, board: Board) -> int:
    shown = None
    while True:
        began = time.monotonic()
        try:
            grid = await store.read(board.look)
        except NotFound:
            return GONE
        took = time.monotonic() - began if shown else 0
        if news := change(shown, grid):
            await sockets.send(socket, news)
        shown = grid
        await asyncio.sleep(min(max(LOOK_EVERY, SHARE * took), LONGEST_PAUSE))
