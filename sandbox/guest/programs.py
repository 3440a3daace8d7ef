"""Programs that the server starts, on pipes or on a terminal."""

import asyncio
import contextlib
import os
import termios
from collections.abc import Callable, Mapping, Sequence

from sandbox.guest import environment, layout
from sandbox.guest.output import Output
from sandbox.guest.processes import Processes, kill
from sandbox.guest.wire import Failure


class Program:
    def __init__(
        self, pid: int, exit: asyncio.Future[int], stdin: int, outputs: dict[str, Output], tty: str
    ) -> None:
        self.pid, self.exit, self.outputs, self.tty = pid, exit, outputs, tty
        self.stdin: int | None = stdin
        self.timed_out = False
        self._turn = asyncio.Lock()
        self._writable = asyncio.Event()
        os.set_blocking(stdin, False)
        exit.add_done_callback(lambda _: self._finish())

    async def write(self, data: bytes) -> None:
        loop, rest = asyncio.get_running_loop(), memoryview(data)
        async with self._turn:
            if not data and not self.tty:
                self._close_stdin()
            while rest and self.stdin is not None:
                try:
                    rest = rest[os.write(self.stdin, rest) :]
                except BlockingIOError:
                    self._writable.clear()
                    loop.add_writer(self.stdin, self._writable.set)
                    try:
                        await self._writable.wait()
                    finally:
                        if self.stdin is not None:
                            loop.remove_writer(self.stdin)
                except OSError:
                    self._close_stdin()

    def stop(self, timed_out: bool = False) -> None:
        if not self.exit.done():
            self.timed_out = timed_out
            kill(-self.pid)

    def _finish(self) -> None:
        self._close_stdin()
        for output in self.outputs.values():
            output.end()
            if self.tty:
                output.close()

    def _close_stdin(self) -> None:
        if self.stdin is not None:
            asyncio.get_running_loop().remove_writer(self.stdin)
            os.close(self.stdin)
            self.stdin = None
            self._writable.set()


class Programs:
    def __init__(self, processes: Processes, workdir: str, stirred: Callable[[], None]) -> None:
        """`stirred` is called whenever a program may have changed a file."""
        self.variables = environment.VARIABLES
        self._processes, self._workdir, self._stirred = processes, workdir, stirred
        self._programs: dict[str, Program] = {}

    async def start(
        self,
        name: str,
        argv: Sequence[str],
        directory: str,
        env: Mapping[str, str],
        timeout: float | None,
    ) -> None:
        os.makedirs(self._workdir, exist_ok=True)
        with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
            (stdin, feed), (out, stdout), (err, stderr) = os.pipe(), os.pipe(), os.pipe()
            for stack, fds in ((theirs, (stdin, stdout, stderr)), (ours, (feed, out, err))):
                for fd in fds:
                    stack.callback(os.close, fd)
            pid, exit = self._processes.spawn(
                argv,
                cwd=os.path.join(self._workdir, directory),
                env={**self.variables, **env},
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
            ours.pop_all()
        outputs = {
            stream: Output(fd, False, self._stirred)
            for stream, fd in (("stdout", out), ("stderr", err))
        }
        program = self._programs[name] = Program(pid, exit, feed, outputs, tty="")
        exit.add_done_callback(lambda _: self._stirred())
        if timeout is not None:
            timer = asyncio.get_running_loop().call_later(timeout, program.stop, True)
            exit.add_done_callback(lambda _: timer.cancel())

    async def terminal(self, name: str, columns: int, rows: int) -> int:
        name = f"terminal:{name}"
        if name not in self._programs or self._programs[name].exit.done():
            self._programs[name] = self._shell(columns, rows)
        return self._programs[name].outputs["stdout"].length

    async def terminals(self) -> list[dict[str, object]]:
        shells = []
        for name, program in self._programs.items():
            if program.tty and program.stdin is not None:
                rows, columns = termios.tcgetwinsize(program.stdin)
                shells.append(
                    {"name": name.removeprefix("terminal:"), "columns": columns, "rows": rows}
                )
        return shells

    async def peek(self, name: str, offset: int) -> dict[str, object]:
        return await self._find(f"terminal:{name}").outputs["stdout"].peek(offset)

    def on_terminal(self, tty: str) -> Output | None:
        live = (p for p in self._programs.values() if tty and not p.exit.done())
        return next((p.outputs["stdout"] for p in live if p.tty == tty), None)

    async def read(self, name: str, stream: str, offset: int) -> dict[str, object]:
        return await self._find(name).outputs[stream].read(offset)

    async def write(self, name: str, data: bytes) -> None:
        await self._find(name).write(data)

    async def resize(self, name: str, columns: int, rows: int) -> None:
        if (fd := self._find(name).stdin) is not None:
            termios.tcsetwinsize(fd, (rows, columns))

    async def wait(self, name: str) -> dict[str, object]:
        program = self._find(name)
        return {"exit_code": await asyncio.shield(program.exit), "timed_out": program.timed_out}

    async def forget(self, name: str) -> None:
        if program := self._programs.pop(name, None):
            program.stop()

    def _shell(self, columns: int, rows: int) -> Program:
        with contextlib.suppress(OSError):
            os.makedirs(self._workdir, exist_ok=True)
        master, slave = os.openpty()
        try:
            termios.tcsetwinsize(master, (rows, columns))
            modes = termios.tcgetattr(slave)
            modes[0] |= _IUTF8
            termios.tcsetattr(slave, termios.TCSANOW, modes)
            pid, exit = self._processes.spawn(
                ["bash", "--rcfile", f"{layout.ETC}/bashrc"],
                cwd=next(p for p in (self._workdir, layout.HOME, "/") if _enterable(p)),
                env=self.variables | {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
                preexec_fn=lambda: os.login_tty(slave),
            )
            output = Output(os.dup(master), True, self._stirred)
            return Program(pid, exit, os.dup(master), {"stdout": output}, os.ttyname(slave))
        finally:
            os.close(master)
            os.close(slave)

    def _find(self, name: str) -> Program:
        if name not in self._programs:
            raise Failure("refused", "That program is no longer running.")
        return self._programs[name]


_IUTF8 = 0o40000
"""Backspace takes back a whole letter, not one of its bytes."""


def _enterable(path: str) -> bool:
    return os.path.isdir(path) and os.access(path, os.X_OK)
