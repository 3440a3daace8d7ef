"""Keeps the daemon running, notices its changes, and takes it back to a snapshot."""

import asyncio
import contextlib
import http.client
import json
import os
import socket
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import quote

import msgpack

from sandbox.guest import layout
from sandbox.guest.docker import ports, storage
from sandbox.guest.processes import Processes
from sandbox.guest.wire import Failure

_HERE = os.path.dirname(__file__)
_LOG = Path("/tmp/docker.log")
_LOOKING = ("archive-path", "attach", "detach", "export", "resize", "save", "top")
"""Events that change nothing."""
_ENTER = f"""
    cd /proc/sys/user
    echo 1 >max_user_namespaces
    for kind in ipc mnt net pid uts; do echo 256 >max_${{kind}}_namespaces; done
    cd /
    exec unshare --map-root-user --mount --net --ipc --pid --fork --mount-proc bash {_HERE}/enter.sh
"""
"""All sandboxes draw on one user's allowance of namespaces. An outer namespace, in which the daemon
has no power, holds this one's share."""
_ENV = {
    "DATA": layout.DOCKER_DATA,
    "DOCKER": layout.DOCKER,
    "HERE": _HERE,
    "HOME": "/run",
    "IMAGES": layout.DOCKER_IMAGES,
    "PATH": "/usr/bin",
    "PORTS": ports.SOCKET,
    "XDG_RUNTIME_DIR": "/run",
}


class Daemon:
    def __init__(self, processes: Processes, sweep: Callable[[], Awaitable[None]]) -> None:
        """`sweep` ends every process of this container."""
        self._processes, self._sweep = processes, sweep
        # The socket outlives each daemon, so a command that comes early waits for the next.
        self._door = socket.create_server(layout.DOCKER_DOOR, family=socket.AF_UNIX, backlog=128)
        self._turn = asyncio.Lock()
        self._revision, self._changed = 0, 0.0
        self._seen = 0
        """The time of the daemon's latest event."""
        self._known: tuple[int, bytes] = 0, b""
        """A snapshot, and the revision at which the daemon was equal to it."""
        self._start()

    async def keep(self) -> NoReturn:
        """A daemon that has been killed, as for want of memory, starts again."""
        while True:
            await asyncio.shield(exit := self._exit)
            async with self._turn:
                if exit is self._exit and self._answered:
                    await self._sweep()
                    self._revision += 1
                    self._start()
            await asyncio.sleep(1)

    async def ready(self) -> None:
        if not self._answered:
            await self.revision()

    async def revision(self) -> int:
        """A number that grows whenever a container, an image, a volume or a network changes."""
        async with self._turn:
            return await self._count()

    async def changed(self) -> float:
        """When the latest change was made, or 0."""
        await self.revision()
        return self._changed

    async def inspect(self, kind: str, name: str) -> list[Any]:
        """Nothing, if there is no such container, image, network or volume."""
        ending = "/json" if kind in ("container", "image") else ""
        async with self._turn:
            answer = await self._ask("GET", f"/{kind}s/{quote(name)}{ending}")
        return [each for each in answer if "message" not in each]

    async def snapshot(self) -> bytes:
        async with self._turn:
            revision = await self._count()
            (running,) = await self._ask("GET", "/containers/json")
            # Addresses are given out in the order of starting.
            ids = [each["Id"] for each in sorted(running, key=_addresses)]
            self._known = revision, msgpack.packb([await asyncio.to_thread(storage.take), ids])
            return self._known[1]

    async def restore(self, snapshot: bytes) -> None:
        """Processes start afresh. A container that cannot start is left stopped."""
        async with self._turn:
            with contextlib.suppress(Failure):
                if self._known == (await self._count(), snapshot):
                    return
            files, running = msgpack.unpackb(snapshot) if snapshot else (b"", [])
            await self._sweep()
            try:
                await asyncio.to_thread(storage.put_back, files)
            finally:
                self._revision += 1
                self._start()
            for id in running:
                await self._ask("POST", f"/containers/{id}/start")
            self._known = await self._count(), snapshot

    def _start(self) -> None:
        self._answered = False
        with _LOG.open("wb") as log:
            _, self._exit = self._processes.spawn(
                ["unshare", "--map-root-user", "bash", "-ec", _ENTER],
                cwd="/",
                env=_ENV,
                stdin=self._door,
                stdout=log,
                stderr=log,
            )

    async def _count(self) -> int:
        span = f"since={_time(self._seen + 1)}&until={_time(time.time_ns())}"
        events = await self._ask("GET", f"/events?{span}")
        self._seen = max((event["timeNano"] for event in events), default=self._seen)
        if changes := [event for event in events if event["Action"] not in _LOOKING]:
            self._revision, self._changed = self._revision + 1, changes[-1]["timeNano"] / 1e9
        return self._revision

    async def _ask(self, method: str, path: str) -> list[Any]:
        """Each line of the answer."""
        request = asyncio.ensure_future(asyncio.to_thread(_request, method, path))
        either: list[asyncio.Future[Any]] = [request, self._exit]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if request.done() and not request.exception():
            self._answered = True
            return request.result()
        request.cancel()
        if self._answered:
            raise Failure("failed", "The Docker daemon is not answering. Try again in a moment.")
        raise Failure(
            "cloud-down",
            "The sandbox's Docker daemon did not start. It needs unprivileged user namespaces, and"
            f" the kernel's modules `bridge` and `veth`.\n{_last_words()}",
        )


def _last_words() -> str:
    return _LOG.read_text(errors="replace")[-800:].strip()


def _request(method: str, path: str) -> list[Any]:
    with contextlib.closing(http.client.HTTPConnection("docker")) as connection:
        connection.sock = socket.socket(socket.AF_UNIX)
        connection.sock.settimeout(120)
        connection.sock.connect(layout.DOCKER_DOOR)
        connection.request(method, path)
        return [json.loads(line) for line in connection.getresponse().read().splitlines()]


def _addresses(container: dict[str, Any]) -> list[bytes]:
    networks = container["NetworkSettings"]["Networks"].values()
    return [socket.inet_aton(network["IPAddress"] or "0") for network in networks]


def _time(nanoseconds: int) -> str:
    return "{}.{:09}".format(*divmod(nanoseconds, 10**9))
