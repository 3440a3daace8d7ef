"""A program's output, read by offset so that a reader can leave and come back."""

import asyncio
import os
from collections.abc import Callable

PIECE = 256 * 1024
SCROLLBACK = 512 * 1024
_TERMINAL_LEAD = 64 * 1024
_READER_PATIENCE = 5.0


class Output:
    """A pipe keeps all that is unread. A terminal keeps its scrollback, and runs on unwatched."""

    def __init__(self, fd: int, terminal: bool, on_data: Callable[[], None]) -> None:
        self._fd, self._terminal, self._on_data = fd, terminal, on_data
        self._loop = asyncio.get_running_loop()
        self._kept = bytearray()
        self._start = 0
        self._asked = 0
        self._asked_at = -_READER_PATIENCE
        self._lead = _TERMINAL_LEAD if terminal else 4 * PIECE
        self._arrival = asyncio.Event()
        self._paused = False
        self._ended = False
        self.closed = False
        os.set_blocking(fd, False)
        self._loop.add_reader(fd, self._take)

    @property
    def length(self) -> int:
        return self._start + len(self._kept)

    async def read(self, offset: int) -> dict[str, object]:
        offset = min(offset, self.length)
        self._asked, self._asked_at = max(self._asked, offset), self._loop.time()
        if not self._terminal:
            self._drop_before(offset)
        self._resume()
        piece = await self.peek(offset)
        self._asked_at = self._loop.time()
        return piece

    async def peek(self, offset: int) -> dict[str, object]:
        """Read as a bystander, who neither holds the program back nor lets it run ahead."""
        offset = min(offset, self.length)
        while offset == self.length and not self._ended:
            self._arrival.clear()
            await self._arrival.wait()
        offset = max(offset, self._start)
        at = offset - self._start
        return {"start": offset, "data": bytes(self._kept[at : at + PIECE])}

    def since(self, offset: int) -> bytes:
        """All from `offset` on, with what is still on its way through the kernel."""
        self._drain()
        return bytes(self._kept[max(0, offset - self._start) :])

    def end(self) -> None:
        """The program has ended. What its background processes still write is thrown away."""
        self._drain()
        self._ended = True
        self._resume()
        self._arrival.set()

    def close(self) -> None:
        if not self.closed:
            self.closed = self._ended = True
            self._loop.remove_reader(self._fd)
            os.close(self._fd)
            self._arrival.set()

    def _drain(self) -> None:
        limit = self.length + 4 * PIECE
        while not self._ended and self.length < limit and self._take():
            pass

    def _take(self) -> bool:
        try:
            data = os.read(self._fd, PIECE)
        except BlockingIOError:
            return False
        except OSError:  # a terminal with no process left
            data = b""
        if not data:
            self.close()
        elif not self._ended:
            self._kept += data
            if self._terminal:
                self._drop_before(self.length - SCROLLBACK)
            self._arrival.set()
            self._on_data()
            if self._must_wait() and not self._paused:
                self._paused = True
                self._loop.remove_reader(self._fd)
                self._loop.call_later(_READER_PATIENCE, self._resume)
        return bool(data)

    def _must_wait(self) -> bool:
        watched = not self._terminal or self._loop.time() < self._asked_at + _READER_PATIENCE - 0.1
        return watched and not self._ended and self.length - self._asked > self._lead

    def _resume(self) -> None:
        # Reading one piece more costs little, and pauses again with a fresh timer if need be.
        if self._paused and not self.closed and (self._terminal or not self._must_wait()):
            self._paused = False
            self._loop.add_reader(self._fd, self._take)

    def _drop_before(self, offset: int) -> None:
        if offset > self._start:
            del self._kept[: offset - self._start]
            self._start = offset
