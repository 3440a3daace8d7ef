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
from typing import Any

from sandbox.guest.broker import knocks, rpc
from sandbox.guest.broker.knocks import Launcher
from sandbox.guest.broker.provider import Setting
from sandbox.guest.broker.session import Session
from sandbox.guest.broker.stable import Stable
from sandbox.guest.layout import RUN, SCHEMAS

_WARM = b"PLANLAB_WARM"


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
            if launcher.provider not in os.listdir(SCHEMAS) or not _is_plain(env):
                self._stable.make_way(launcher.provider)
                launcher.turn_away()
                return
            setting = Setting.of(launcher.provider, launcher.directory(), env)
            if _WARM in env:
                await self._stable.warm(setting, float(env[_WARM]))
                launcher.end()
            else:
                await _host(launcher, Session(self._stable, setting, launcher.engine), path)
        except (OSError, ValueError):
            launcher.turn_away()


async def _host(launcher: Launcher, session: Session, path: str) -> None:
    """Until the engine says goodbye, or it, its launcher or the provider is gone."""
    try:
        with socket.create_server(path, family=socket.AF_UNIX) as listener:
            launcher.serve(path)
            await _first(_converse(session, listener), session.over.wait(), _gone(launcher))
    finally:
        with contextlib.suppress(OSError):
            os.unlink(path)
    launcher.write(2, await session.close())
    launcher.end()


def _is_plain(env: dict[bytes, bytes]) -> bool:
    """Wanted with neither TLS nor logs, no code slipped in, and a place for its socket."""
    scratch = env.get(b"TMPDIR") or b"/tmp"
    return (
        (_WARM in env or b"5" in env.get(b"PLUGIN_PROTOCOL_VERSIONS", b"").split(b","))
        and b"PLUGIN_CLIENT_CERT" not in env
        and not any(value and name.startswith((b"TF_LOG", b"LD_")) for name, value in env.items())
        and os.path.isabs(scratch)
        and os.access(scratch, os.W_OK)
    )


async def _gone(launcher: Launcher) -> None:
    while launcher.waiting:  # noqa: ASYNC110 (only its parent is told when it ends)
        await asyncio.sleep(0.5)


async def _converse(session: Session, listener: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    connection, _ = await loop.sock_accept(listener)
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
