"""The cloud of a sandbox that has a Docker daemon, which counts as a part of it."""

import asyncio
from typing import Any

from sandbox.cloud import Cloud
from sandbox.connection import Connection

_PATIENCE = 180


class DockerCloud(Cloud):
    def __init__(self, connection: Connection, daemon: Connection, has_aws: bool) -> None:
        super().__init__(connection)
        self._daemon = daemon
        self._has_aws = has_aws

    async def ready(self) -> None:
        await asyncio.gather(super().ready(), self._daemon.tell("ready", _PATIENCE))

    async def position(self) -> int:
        """Where there are no AWS calls to number, it grows with each change in the daemon."""
        revision = await self._daemon.ask(int, "revision", _PATIENCE)
        return await super().position() if self._has_aws else revision

    async def last_write(self) -> float:
        return max(await super().last_write(), await self._daemon.ask(float, "changed", _PATIENCE))

    async def inspect(self, kind: str, name: str) -> dict[str, Any] | None:
        """What `docker inspect` says of a `container`, `image`, `network` or `volume`, if any."""
        answer = await self._daemon.ask(
            list[dict[str, Any]], "inspect", _PATIENCE, kind=kind, name=name
        )
        return answer[0] if answer else None

    async def snapshot(self) -> bytes:
        aws, containers = await asyncio.gather(
            super().snapshot(), self._daemon.ask(bytes, "snapshot", _PATIENCE)
        )
        return _joined(aws, containers)

    async def restore(self, snapshot: bytes) -> None:
        aws, containers = _parts(snapshot)
        await asyncio.gather(
            super().restore(aws), self._daemon.tell("restore", _PATIENCE, snapshot=containers)
        )

    def lasting(self, snapshot: bytes) -> bytes:
        return _joined(_parts(snapshot)[0], b"")


def _joined(aws: bytes, containers: bytes) -> bytes:
    return len(aws).to_bytes(4) + aws + containers


def _parts(snapshot: bytes) -> tuple[bytes, bytes]:
    end = 4 + int.from_bytes(snapshot[:4])
    return snapshot[4:end], snapshot[end:]
