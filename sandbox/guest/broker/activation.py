"""The agent's side of the broker: starting it when a launcher knocks, and again if it dies."""

import asyncio
import contextlib
import os
import subprocess
import sys
from pathlib import Path

from sandbox.guest import layout
from sandbox.guest.broker import knocks
from sandbox.guest.processes import Processes, kill


class Activation:
    def __init__(self, processes: Processes, idle_seconds: float) -> None:
        self._processes, self._idle_seconds = processes, idle_seconds
        self._pid = 0
        os.mkfifo(layout.BROKER_KNOCK)
        os.mkfifo(layout.BROKER_SILENCE)
        self._door = os.open(layout.BROKER_KNOCK, os.O_RDWR | os.O_NONBLOCK)
        self._listen()

    def processes(self) -> set[int]:
        """The broker and its providers, but nothing that they started."""
        family = {self._pid} if self._pid else set()
        for proc in Path("/proc").glob("[0-9]*") if self._pid else ():
            with contextlib.suppress(OSError):
                if knocks.parent(proc) == self._pid:
                    family.add(int(proc.name))
        return family

    def _listen(self) -> None:
        asyncio.get_running_loop().add_reader(self._door, self._start)

    def _start(self) -> None:
        argv = [sys.executable, "-sBP", "-m", "sandbox.guest.broker", str(self._idle_seconds)]
        try:
            self._pid, exit = self._processes.spawn(
                argv, cwd="/", stdin=self._door, stdout=subprocess.DEVNULL, start_new_session=True
            )
        except OSError:
            self._turn_away()
        else:
            asyncio.get_running_loop().remove_reader(self._door)
            exit.add_done_callback(self._ended)

    def _ended(self, exit: asyncio.Future[int]) -> None:
        kill(-self._pid)
        for socket in Path(layout.RUN).glob(f"provider-{self._pid}-*.sock"):
            with contextlib.suppress(OSError):
                socket.unlink()
        self._pid = 0
        if exit.result():
            self._turn_away()
        self._listen()

    def _turn_away(self) -> None:
        for launcher in knocks.waiting(self._door):
            launcher.turn_away()
