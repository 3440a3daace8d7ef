"""What a sandbox's containers write to standard error while they start."""

import contextlib
import socket
from collections.abc import Callable


class StartLog:
    """It is closed before a student's code runs, so nobody can fill the host's disk through it."""

    def __init__(self) -> None:
        self._sources: list[tuple[socket.socket, Callable[[bytes], bytes]]] = []

    def listen(self, source: socket.socket, unwrap: Callable[[bytes], bytes] = bytes) -> None:
        self._sources.append((source, unwrap))

    def close(self) -> str:
        """Gives the last lines that have arrived."""
        said = b""
        while self._sources:
            source, unwrap = self._sources.pop()
            with source, contextlib.suppress(OSError):
                source.setblocking(False)
                said += unwrap(source.recv(1 << 16))
        return "\n".join(said.decode(errors="replace").strip().splitlines()[-6:])[-1000:]
