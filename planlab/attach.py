"""Joins this process's standard streams to a program in a sandbox."""

import asyncio
import concurrent.futures
import contextlib
import os
import signal
import sys
import termios
import threading
import tty
from collections.abc import Iterator
from typing import Literal

from sandbox.container import Program
from sandbox.errors import SandboxError
from sandbox.workspace import Workspace


async def attach(workspace: Workspace, command: list[str]) -> int:
    """Run `command`, or else a shell, and give its exit status."""
    if not command and os.isatty(0) and os.isatty(1):
        return await _shell(workspace)
    argv = ["bash", "-c", *command] if len(command) == 1 else ["env", "--", *(command or ["bash"])]
    async with workspace.start(argv) as program:
        _feed(program)
        try:
            await asyncio.gather(_show(program, "stdout"), _show(program, "stderr"))
        except BrokenPipeError:
            return 128 + signal.SIGPIPE
        return (await program.wait()).exit_code


async def _shell(workspace: Workspace) -> int:
    program, _ = await workspace.terminal("run", *os.get_terminal_size(1))
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(
        signal.SIGWINCH, lambda: loop.create_task(program.resize(*os.get_terminal_size(1)))
    )
    with _raw():
        _feed(program)
        await _show(program, "stdout")
    return (await program.wait()).exit_code


async def _show(program: Program, stream: Literal["stdout", "stderr"]) -> None:
    fd = getattr(sys, stream).fileno()
    async for data in program.output(stream):
        while data:  # in a thread, so that a slow reader does not stop the lease from being renewed
            data = data[await asyncio.to_thread(os.write, fd, data) :]


def _feed(program: Program) -> None:
    """A thread that nobody waits for, since standard input may never end."""
    loop = asyncio.get_running_loop()

    def pump() -> None:
        data = b"-"
        with contextlib.suppress(SandboxError, concurrent.futures.CancelledError):
            while data:
                try:
                    data = os.read(0, 65536)
                except OSError:
                    data = b""
                if not loop.is_closed():
                    asyncio.run_coroutine_threadsafe(program.write(data), loop).result()

    threading.Thread(target=pump, daemon=True).start()


@contextlib.contextmanager
def _raw() -> Iterator[None]:
    before = termios.tcgetattr(0)
    tty.setraw(0, termios.TCSANOW)
    try:
        yield
    finally:
        termios.tcsetattr(0, termios.TCSADRAIN, before)
