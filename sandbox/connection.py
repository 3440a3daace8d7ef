"""Requests to one container's agent, many at a time over one byte stream."""

import asyncio
import contextlib
import itertools
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from sandbox.errors import (
    Changed,
    CloudDown,
    FileMissing,
    NoRoom,
    Refused,
    SandboxError,
    SandboxGone,
)
from sandbox.guest import wire

T = TypeVar("T")
Stream = tuple[wire.Reader, asyncio.StreamWriter]

FAILURES = {
    "changed": Changed,
    "refused": Refused,
    "missing": FileMissing,
    "no-room": NoRoom,
    "cloud-down": CloudDown,
}
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Connection:
    """Connects on first use, and again after the stream breaks."""

    def __init__(self, connect: Callable[[], Awaitable[Stream]], key: str) -> None:
        self._connect = connect
        self._key = key
        self._ids = itertools.count(1)
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {}
        self._connecting = asyncio.Lock()
        self._writer: asyncio.StreamWriter | None = None
        self._listener: asyncio.Task[None] | None = None
        self._closed = False

    async def ask(
        self, answer: type[T], method: str, patience: float | None = 60, /, **params: object
    ) -> T:
        """Call `method` and parse its result as `answer`, waiting `patience` seconds at most."""
        try:
            async with asyncio.timeout(patience):
                reply = await self._exchange(method, params)
        except TimeoutError:
            raise SandboxError(f"The sandbox did not answer '{method}' in {patience} s.") from None
        if "failure" in reply:
            raise FAILURES.get(str(reply["failure"]), SandboxError)(str(reply.get("text"))[:2000])
        try:
            parsed: T = _adapter(answer).validate_python(reply.get("result"))
        except ValidationError as error:
            raise SandboxError(f"The sandbox gave a malformed answer to '{method}'.") from error
        return parsed

    async def tell(self, method: str, patience: float | None = 60, /, **params: object) -> None:
        """Call a method that has no result."""
        await self.ask(type(None), method, patience, **params)

    async def close(self) -> None:
        self._closed = True
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
        self._drop()

    async def _exchange(self, method: str, params: dict[str, object]) -> dict[str, Any]:
        number = next(self._ids)
        frame = wire.encode({"id": number, "method": method, "params": params})
        if len(frame) > wire.MAX_FRAME:  # the agent would hang up, on every other caller too
            raise NoRoom(f"A sandbox takes at most {wire.MAX_FRAME >> 20} MiB at a time.")
        writer = await self._open()
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            writer.write(frame)
            return await self._waiting[number]
        except asyncio.CancelledError:
            if not writer.is_closing():
                writer.write(wire.encode({"cancel": number}))
            raise
        finally:
            del self._waiting[number]

    async def _open(self) -> asyncio.StreamWriter:
        async with self._connecting:
            if self._writer is None and not self._closed:
                reader, self._writer = await self._connect()
                self._writer.write(wire.encode(self._key))
                self._listener = asyncio.create_task(self._listen(reader))
            if self._closed or self._writer is None or self._writer.is_closing():
                self._drop()
                raise SandboxGone("The sandbox has ended.")
            return self._writer

    async def _listen(self, reader: wire.Reader) -> None:
        # A frame that is malformed, or answers nothing that was ever asked, ends the stream.
        with contextlib.suppress(EOFError, OSError, ValueError, LookupError, TypeError):
            while True:
                reply = await wire.receive(reader)
                future = self._waiting.get(reply["id"])
                if future and not future.done():
                    future.set_result(reply)
                else:
                    await asyncio.sleep(0.001)
        self._drop()

    def _drop(self) -> None:
        if self._writer:
            self._writer.transport.abort()
            self._writer = None
        for future in self._waiting.values():
            if not future.done():
                future.set_exception(SandboxGone("The sandbox has ended."))
