"""How a sandbox ends: the cloud holds the deadline, and a lifeline ties the others to it."""

import asyncio
import os
import socket
from typing import NoReturn

_LIFELINE = "\0planlab-lifeline"


def end() -> NoReturn:
    """The agent is process 1, so its container goes with it."""
    os._exit(0)


class Lease:
    def __init__(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, end)

    async def renew(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, end)


async def hold_lifelines(count: int) -> None:
    """The socket closes once the other containers are on it, before any student's code runs."""
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(_LIFELINE)
        listener.listen()
        listener.setblocking(False)
        for _ in range(count):
            _end_with((await asyncio.get_running_loop().sock_accept(listener))[0])


async def join_lifeline() -> None:
    line = socket.socket(socket.AF_UNIX)
    async with asyncio.timeout(60):
        while line.connect_ex(_LIFELINE):  # noqa: ASYNC110 (nothing signals a socket's birth)
            await asyncio.sleep(0.005)
    _end_with(line)


def _end_with(line: socket.socket) -> None:
    asyncio.get_running_loop().add_reader(line.detach(), end)
