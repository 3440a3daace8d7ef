"""Launchers that have asked for a provider."""

import contextlib
import os
import signal
from collections.abc import Iterator
from pathlib import Path

from sandbox.guest.broker.journal import note


class Launcher:
    def __init__(self, pid: int, provider: str) -> None:
        self.provider = provider
        self._proc = Path(f"/proc/{pid}")
        self._pid = pid
        self.engine = parent(self._proc)
        self._birth = birth(pid)

    @property
    def waiting(self) -> bool:
        """Not if it has ended, or has lost patience and become the provider as published."""
        try:
            shell = os.readlink(self._proc / "exe").endswith("/bash")
            return shell and birth(self._pid) == self._birth
        except OSError:
            return False

    def environment(self) -> dict[bytes, bytes]:
        pairs = (self._proc / "environ").read_bytes().split(b"\0")
        return dict(pair.partition(b"=")[::2] for pair in pairs if pair)

    def directory(self) -> str:
        return os.readlink(self._proc / "cwd")

    def serve(self, socket: str) -> None:
        """Tell the engine where to call, and the launcher that it has been heard."""
        self._signal(signal.SIGURG)
        # Its standard output is still redirected while it knocks, so it keeps a copy as 5.
        self.write(5, f"1|5|unix|{socket}|grpc|\n".encode())

    def write(self, fd: int, data: bytes) -> None:
        """As if the launcher had. What a pipe has no room for is lost."""
        with contextlib.suppress(OSError):
            if data and self.waiting:
                target = os.open(self._proc / f"fd/{fd}", os.O_WRONLY | os.O_NONBLOCK)
                with open(target, "wb", buffering=0) as stream:
                    stream.write(data)

    def turn_away(self) -> None:
        """Have it run the provider as published."""
        note(self.provider, "published")
        self._signal(signal.SIGUSR1)

    def end(self) -> None:
        self._signal(signal.SIGUSR2)

    def _signal(self, number: int) -> None:
        with contextlib.suppress(OSError):
            if self.waiting:
                os.kill(self._pid, number)


def waiting(door: int) -> Iterator[Launcher]:
    """Those whose knocks are in the pipe `door`."""
    with contextlib.suppress(BlockingIOError):
        for line in os.read(door, 1 << 16).decode(errors="replace").splitlines():
            pid, _, provider = line.partition(" ")
            with contextlib.suppress(OSError, ValueError):
                yield Launcher(int(pid), provider)


def parent(proc: Path) -> int:
    return int(_status(proc)[1])


def birth(pid: int) -> int:
    """Clock ticks from boot to its start, which tell it from a later process of the same number."""
    return int(_status(Path(f"/proc/{pid}"))[19])


def _status(proc: Path) -> list[bytes]:
    return (proc / "stat").read_bytes().rpartition(b") ")[2].split()
