"""The agent's duties as process 1: starting children, reaping orphans, and ending them all."""

import asyncio
import contextlib
import os
import signal
import subprocess
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any


class Processes:
    def __init__(self) -> None:
        self._exits: dict[int, asyncio.Future[int]] = {}
        asyncio.get_running_loop().add_signal_handler(signal.SIGCHLD, self._reap)

    def spawn(self, argv: Sequence[str], **options: Any) -> tuple[int, asyncio.Future[int]]:
        """Gives the process's id, and its exit status as a shell would report it."""
        child = subprocess.Popen(argv, **options)
        child.returncode = 0  # or Popen would try to reap it too
        with contextlib.suppress(OSError):
            # When memory runs out, the kernel must pick anything but the agent.
            Path(f"/proc/{child.pid}/oom_score_adj").write_text("1000")
        self._exits[child.pid] = asyncio.get_running_loop().create_future()
        return child.pid, self._exits[child.pid]

    async def sweep(self, spared: Callable[[], Collection[int]]) -> None:
        """Kill every other process in the container, and wait until they are gone."""
        while others := {int(p) for p in os.listdir("/proc") if p.isdigit()} - {1, *spared()}:
            for pid in others:
                kill(pid)
            await asyncio.sleep(0.002)

    def _reap(self) -> None:
        with contextlib.suppress(ChildProcessError):
            while (reaped := os.waitpid(-1, os.WNOHANG))[0]:
                code = os.waitstatus_to_exitcode(reaped[1])
                if exit := self._exits.pop(reaped[0], None):
                    exit.set_result(code if code >= 0 else 128 - code)


def kill(pid: int) -> None:
    """A negative `pid` is a process group."""
    with contextlib.suppress(OSError):
        os.kill(pid, signal.SIGKILL)
