"""Answers the server's requests, many at a time, on any number of connections."""

import asyncio
import contextlib
import errno
import hashlib
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from sandbox.guest import wire

Methods = Mapping[str, Callable[..., Awaitable[object]]]

_KINDS = {errno.ENOENT: "missing", errno.ENOSPC: "no-room", errno.EFBIG: "no-room"}


async def serve(
    methods: Methods,
    key_hash: str,
    admitted: Callable[[], None],
    reader: asyncio.StreamReader,
    writer: asyncio.StreamWriter,
) -> None:
    """The first frame is the key. Only its hash is kept where a student could read it."""
    running: dict[int, asyncio.Task[None]] = {}

    async def answer(request: dict[str, Any]) -> None:
        try:
            reply = await _call(methods, request["method"], request["params"])
            writer.write(wire.encode(reply | {"id": request["id"]}))
        finally:
            del running[request["id"]]

    with contextlib.closing(writer), contextlib.suppress(EOFError, OSError, ValueError):
        key = await asyncio.wait_for(wire.receive(reader, limit=256), 10)
        if hashlib.sha256(str(key).encode()).hexdigest() != key_hash:
            return
        admitted()
        try:
            while True:
                request = await wire.receive(reader)
                if "cancel" not in request:
                    running[request["id"]] = asyncio.create_task(answer(request))
                elif task := running.get(request["cancel"]):
                    task.cancel()
        finally:
            for task in running.values():
                task.cancel()


async def _call(methods: Methods, method: str, params: dict[str, object]) -> dict[str, object]:
    try:
        return {"result": await methods[method](**params)}
    except wire.Failure as failure:
        return {"failure": failure.kind, "text": str(failure)}
    except OSError as error:
        text = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
        return {"failure": _KINDS.get(error.errno or 0, "refused"), "text": text}
    except Exception as error:
        return {"failure": "fault", "text": f"The agent failed in '{method}': {error!r}"}
