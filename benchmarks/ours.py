"""planlab, through a real server's HTTP API and terminal socket."""

import asyncio
import contextlib
import re
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

import httpx
import websockets

from benchmarks import exercise
from benchmarks.desk import Desk
from tests.serving import serving


class Planlab:
    def __init__(self, url: str, client: httpx.AsyncClient) -> None:
        self.url, self.client = url, client

    def desk(self, lesson: str = "a-rounds") -> "PlanlabDesk":
        return PlanlabDesk(self, lesson)

    async def spares(self, count: int) -> None:
        """Wait until the pool has `count` ready."""
        async with asyncio.timeout(900):
            while True:
                metrics = (await self.client.get(f"{self.url}/metrics")).text
                ready = re.findall(r"^planlab_pool_ready\S* (\S+)", metrics, re.MULTILINE)
                if sum(map(float, ready)) >= count:
                    return
                await asyncio.sleep(0.2)


@contextlib.asynccontextmanager
async def planlab(backend: str, **settings: object) -> AsyncIterator[Planlab]:
    with tempfile.TemporaryDirectory() as scratch:
        labs = exercise.write_lessons(Path(scratch, "labs"))
        chosen = {"backend": backend, "pool": 0, "max_sandboxes": 200} | settings
        with serving(Path(scratch), labs, **chosen) as server:
            limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
            async with httpx.AsyncClient(timeout=900, trust_env=False, limits=limits) as client:
                yield Planlab(server.url, client)


class PlanlabDesk(Desk):
    def __init__(self, server: Planlab, lesson: str) -> None:
        self._server, self._lesson = server, lesson

    async def open(self) -> None:
        url = f"{self._server.url}/api/v1/attempts"
        created = await self._server.client.post(url, json={"lesson": self._lesson})
        attempt = created.raise_for_status().json()
        self._server.client.cookies.clear()
        self._url = f"{url}/{attempt['id']}"
        self._headers = {"Authorization": f"Bearer {attempt['token']}"}
        await self.connect()

    async def connect(self) -> None:
        self._socket = await websockets.connect(
            f"ws{self._url.removeprefix('http')}/terminal",
            additional_headers=self._headers,
            proxy=None,
            open_timeout=900,
            ping_interval=None,
            max_queue=None,
        )

    async def request(self, method: str, path: str = "", content: str = "") -> httpx.Response:
        response = await self._server.client.request(
            method, self._url + path, headers=self._headers, content=content
        )
        return response.raise_for_status()

    async def close(self) -> None:
        await self._socket.close()
        await self.request("DELETE")

    async def send(self, keys: bytes) -> None:
        await self._socket.send(keys)

    async def receive(self) -> bytes:
        frame = await self._socket.recv()
        return frame if isinstance(frame, bytes) else b""

    async def save(self, text: str) -> None:
        await self.request("PUT", "/files/main.tf", text)

    async def check_planned(self) -> bool:
        result = (await self.request("POST", "/check")).json()
        if result["verdict"] not in ("pass", "fail"):
            raise RuntimeError(f"A check gave no verdict on the work: {result}")
        return result["verdict"] == "pass"

    async def check_applied(self, round: int) -> bool:
        return await self.check_planned()  # the lesson's open step says what is checked

    async def next(self) -> None:
        await self.request("POST", "/next")
