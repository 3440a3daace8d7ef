"""Opens ports of the sandbox's loopback for `proxy`, which cannot reach it."""

import asyncio
import contextlib
import os
import socket
from typing import NoReturn

SOCKET = "/tmp/ports.sock"


async def hand_out() -> NoReturn:
    loop = asyncio.get_running_loop()
    with socket.create_server(SOCKET, family=socket.AF_UNIX) as door:
        door.setblocking(False)
        while True:
            with (
                contextlib.suppress(OSError, ValueError, OverflowError),
                (await loop.sock_accept(door))[0] as proxy,
            ):
                request = await asyncio.wait_for(loop.sock_recv(proxy, 256), 10)
                _answer(proxy, *request.decode().split(" ", 2))


def _answer(proxy: socket.socket, protocol: str = "", address: str = "", port: str = "") -> None:
    if protocol != "tcp":
        proxy.send(b"this sandbox publishes only TCP ports")
        return
    try:
        listener = socket.create_server((address, int(port)))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        proxy.send(f"listen tcp4 {address}:{port}: bind: {cause}".encode())
        return
    with listener:
        socket.send_fds(proxy, [b"open"], [listener.fileno()])
