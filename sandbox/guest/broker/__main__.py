"""The broker's process: `IDLE_SECONDS` is its argument, and launchers knock on its standard input.

It ends when it holds no provider, and the agent starts it again for the next launcher.
"""

import asyncio
import contextlib
import itertools
import os
import socket
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from sandbox.guest.broker import knocks, rpc
from sandbox.guest.broker.knocks import Launcher
from sandbox.guest.broker.provider import Setting
from sandbox.guest.broker.session import Session
from sandbox.guest.broker.stable import Stable
from sandbox.guest.layout import RUN


class Broker:
    def __init__(self, idle_seconds: float) -> None:
        self._stable = Stable(idle_seconds)
        self._idle_seconds = idle_seconds
        self._numbers = itertools.count()
        self._visits: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        asyncio.get_running_loop().add_reader(0, self._answer)
        while True:
            await asyncio.sleep(min(self._idle_seconds, 10))
            if self._stable.empty and not self._visits:
                os._exit(0)

    def _answer(self) -> None:
        for launcher in knocks.waiting(0):
            visit = asyncio.create_task(self._visit(launcher))
            visit.add_done_callback(self._visits.remove)
            self._visits.add(visit)

    async def _visit(self, launcher: Launcher) -> None:
        path = f"{RUN}/provider-{os.getpid()}-{next(self._numbers)}.sock"
        try:
            env = launcher.environment()
            setting = Setting.of(launcher.provider, launcher.directory(), env)
            if b"PLANLAB_WARM" in env:
                await self._stable.warm(setting, float(env[b"PLANLAB_WARM"]))
                launcher.end()
            elif _is_plain(env):
                await _host(launcher, Session(self._stable, setting, launcher.engine), path)
            else:
                launcher.turn_away()
        except (OSError, ValueError):
            launcher.turn_away()


async def _host(launcher: Launcher, session: Session, path: str) -> None:
    """Until the engine says goodbye, or it or the provider is gone."""
    with socket.create_server(path, family=socket.AF_UNIX) as listener:
        launcher.serve(path)
        await _first(_converse(session, listener), session.over.wait())
    launcher.write(2, await session.close())
    launcher.end()
    Path(path).unlink(missing_ok=True)


def _is_plain(env: dict[bytes, bytes]) -> bool:
    """Started by an engine that wants neither TLS nor logs, and with no code slipped in."""
    return (
        b"5" in env.get(b"PLUGIN_PROTOCOL_VERSIONS", b"").split(b",")
        and b"PLUGIN_CLIENT_CERT" not in env
        and not any(value and name.startswith((b"TF_LOG", b"LD_")) for name, value in env.items())
    )


async def _converse(session: Session, listener: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    connection, _ = await asyncio.wait_for(loop.sock_accept(listener), 600)
    _, server = await loop.connect_accepted_socket(lambda: rpc.Server(session.serve), connection)
    with contextlib.closing(server):
        await server.gone.wait()


async def _first(*waits: Coroutine[Any, Any, object]) -> None:
    tasks = [asyncio.create_task(wait) for wait in waits]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


asyncio.run(Broker(float(sys.argv[1])).run())
