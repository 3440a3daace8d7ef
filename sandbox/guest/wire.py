"""The frames that cross a byte stream: a length, then one MessagePack value."""

from typing import Any, Protocol

import msgpack

MAX_FRAME = 64 * 1024 * 1024


class Reader(Protocol):
    async def readexactly(self, n: int, /) -> bytes: ...


class Failure(Exception):
    """An answer of "no". `kind` is one of `refused`, `missing`, `no-room` and `cloud-down`."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def encode(value: object) -> bytes:
    body = msgpack.packb(value, unicode_errors="replace")
    return len(body).to_bytes(4) + body


async def receive(reader: Reader, limit: int = MAX_FRAME) -> Any:
    """Read one frame. Raises EOFError at the stream's end and ValueError on a bad frame."""
    size = int.from_bytes(await reader.readexactly(4))
    if size > limit:
        raise ValueError(f"a frame of {size} bytes is past the limit of {limit}")
    body = await reader.readexactly(size)
    return msgpack.unpackb(body, max_array_len=500_000, max_map_len=500_000)
