"""The socket at /var/run/docker.sock in the workspace and in the probe, where it only reads."""

import asyncio
import contextlib
import json
import re

from sandbox.guest import layout

_READING = re.compile(rb"(GET|HEAD) (?!\S*/attach)")
_MORE_THAN_A_HEAD = re.compile(rb"(?im)^(content-length: *[1-9]|transfer-encoding:|upgrade:)")
_WHY = json.dumps({"message": "A check may only read, and this would change something."}).encode()
_REFUSAL = (
    b"HTTP/1.1 403 Forbidden\r\nContent-Type: application/json\r\nConnection: close\r\n"
    b"Content-Length: %d\r\n\r\n%b" % (len(_WHY), _WHY)
)


async def listen(read_only: bool) -> None:
    async def serve(client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_client), contextlib.suppress(OSError):
            daemon, to_daemon = await asyncio.open_unix_connection(layout.DOCKER_DOOR)
            with contextlib.closing(to_daemon):
                requests = asyncio.create_task(
                    _pass_reads(client, to_daemon, to_client)
                    if read_only
                    else _pass(client, to_daemon)
                )
                await _pass(daemon, to_client)
                requests.cancel()

    await asyncio.start_unix_server(serve, layout.DOCKER_SOCKET)


async def _pass(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    """Only one way is closed at the end, as `docker exec -i` still waits for its output."""
    with contextlib.suppress(OSError):
        while data := await source.read(1 << 16):
            sink.write(data)
            await sink.drain()
    with contextlib.suppress(OSError):
        sink.write_eof()


async def _pass_reads(
    client: asyncio.StreamReader, to_daemon: asyncio.StreamWriter, to_client: asyncio.StreamWriter
) -> None:
    broken = contextlib.suppress(OSError, EOFError, asyncio.LimitOverrunError)
    with contextlib.closing(to_daemon), broken:
        while _only_reads(head := await client.readuntil(b"\r\n\r\n")):
            to_daemon.write(head)
            await to_daemon.drain()
        to_client.write(_REFUSAL)


def _only_reads(head: bytes) -> bool:
    alone = b"\n" not in head.replace(b"\r\n", b"") and not _MORE_THAN_A_HEAD.search(head)
    return alone and bool(_READING.match(head))
