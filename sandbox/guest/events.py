"""Numbered news from the workspace, kept so that a server that reconnects misses none."""

import asyncio
import collections
import contextlib
import re
import stat
import time

from sandbox.guest import home

_NOISE = re.compile(r"(^|/)(\.[^/]*\.sw.|\.viminfo|\.lesshst|\.terraform\.d/.*|\.aws/cli/.*)$")


class Events:
    def __init__(self) -> None:
        self._kept: collections.deque[tuple[int, str]] = collections.deque(maxlen=200)
        self._arrival = asyncio.Event()
        self._stirred = asyncio.Event()

    def emit(self, kind: str) -> None:
        self._kept.append((self._kept[-1][0] + 1 if self._kept else 1, kind))
        self._arrival.set()

    async def follow(self, after: int) -> list[dict[str, object]]:
        while not self._kept or self._kept[-1][0] <= after:
            self._arrival.clear()
            await self._arrival.wait()
        return [{"number": number, "kind": kind} for number, kind in self._kept if number > after]

    def stir(self) -> None:
        """Look for changed files soon."""
        self._stirred.set()

    async def watch_files(self) -> None:
        """Looks rather than listens: a user has few inotify instances, and sandboxes share one."""
        seen = _stamps()
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stirred.wait(), 2)
            await asyncio.sleep(0.05)
            self._stirred.clear()
            began = time.monotonic()
            if (stamps := _stamps()) != seen:
                seen = stamps
                self.emit("files-changed")
            await asyncio.sleep(10 * (time.monotonic() - began))


def _stamps() -> dict[str, tuple[int, int]]:
    return {
        path: (0, 0) if stat.S_ISDIR(status.st_mode) else (status.st_ctime_ns, status.st_size)
        for path, status in home.listing()[0].items()
        if not _NOISE.search(path)
    }
