"""Starts LocalStack in the cloud container, and passes the server's requests on to it."""

import asyncio
import contextlib
import os
import shutil
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sandbox.guest import layout, wire
from sandbox.guest.aws_environment import PORT
from sandbox.guest.processes import Processes

_LOG = Path("/tmp/localstack.log")


class Keeper:
    def __init__(self, processes: Processes, services: Sequence[str]) -> None:
        if os.path.exists(layout.LOCALSTACK_CACHE):
            shutil.copytree(layout.LOCALSTACK_CACHE, f"{layout.HOME}/cache")
        # The ports open before there is a prompt, so that an early command waits for LocalStack.
        with (
            _LOG.open("ab") as log,
            socket.create_server(("127.0.0.1", PORT), backlog=512) as plain,
            socket.create_server(("127.0.0.1", 443), backlog=512) as secure,
            socket.socket(type=socket.SOCK_DGRAM) as names,
        ):
            names.bind(("127.0.0.1", 53))
            fds = [listener.fileno() for listener in (names, plain, secure)]
            program = [f"{layout.LOCALSTACK}/bin/python", "-m", "sandbox.guest.localstack"]
            _, self._exit = processes.spawn(
                [*program, *map(str, fds), *services],
                pass_fds=fds,
                cwd=layout.HOME,
                env={
                    "HOME": layout.HOME,
                    "LANG": "C.UTF-8",
                    "PATH": "/usr/bin",
                    "PYTHONDONTWRITEBYTECODE": "1",
                    "PYTHONPATH": layout.GUEST,
                },
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def ask(self, request: str, params: dict[str, object]) -> Any:
        while not self._exit.done():
            with contextlib.suppress(OSError, EOFError):
                reader, writer = await asyncio.open_unix_connection(layout.LOCALSTACK_SOCKET)
                with contextlib.closing(writer):
                    writer.write(wire.encode({"request": request, "params": params}))
                    reply = await wire.receive(reader)
                if "failure" in reply:
                    raise wire.Failure(reply["failure"], reply["text"])
                return reply["result"]
            await asyncio.sleep(0.02)
        raise wire.Failure("cloud-down", self._cause())

    def _cause(self) -> str:
        if self._exit.result() == 137:
            return "LocalStack was killed, most likely because it ran out of memory."
        last_words = _LOG.read_text(errors="replace")[-1200:].strip()
        return f"LocalStack stopped with status {self._exit.result()}.\n{last_words}"
