"""The engine commands that shims report."""

import asyncio
import collections
import contextlib
import fcntl
import json
import marshal
import os
import re
import struct
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sandbox.guest import advice, files, home
from sandbox.guest.layout import HOME
from sandbox.guest.processes import kill
from sandbox.guest.programs import Programs
from sandbox.guest.rehearsals import PLANNING, Rehearsals
from sandbox.guest.wire import Failure

_RECORDED = ("TF_VAR_", "TF_CLI_ARGS", "TF_WORKSPACE", "TF_DATA_DIR", "AWS_", "YC_")
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r")
_FRAME = re.compile(r"^[│╷╵] ?", re.MULTILINE)
_MAX_ERRORS = 8000
_MAX_SIZE = 8 << 20
_KILLED = 137
_BROKEN = (EOFError, OSError, TypeError, ValueError)


class History:
    def __init__(self, folder: home.Home, programs: Programs, emit: Callable[[str], None]) -> None:
        self._home, self._programs, self._emit = folder, programs, emit
        self._commands: collections.deque[dict[str, Any]] = collections.deque(maxlen=500)
        self._engines: dict[int, int] = {}
        """For each running command, by its id, the engine's process: 0 until it has one."""
        self.rehearsals = Rehearsals()

    async def report(self) -> dict[str, object]:
        found, _ = home.listing()
        return {
            "commands": list(self._commands),
            "configuration": self._home.configuration(found),
            "locked": [path for path in found if path.endswith(".tfstate") and _is_locked(path)],
        }

    async def working(self) -> bool:
        return any(not pid or _is_working(pid) for pid in self._engines.values())

    async def restore(self, commands: list[dict[str, Any]]) -> None:
        """A command that is running now would undo the restore; one that ran then is over."""
        for pid in filter(None, self._engines.values()):
            kill(pid)
        self._commands.clear()
        for command in commands:
            code = command["exit_code"]
            killed = {"exit_code": _KILLED, "ended_at": time.time()} if code is None else {}
            self._commands.append(command | killed)

    async def record(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Follow one shim, from its start to its end."""
        with contextlib.closing(writer), contextlib.suppress(*_BROKEN):
            engine, args, cwd, env, tty = await _receive(reader)
            terminal = self._programs.on_terminal(tty)
            offset = terminal.length if terminal else 0
            started = time.time()
            if _subcommand(args) in PLANNING:  # before the engine can change the state
                found = await self._home.capture([])
                self.rehearsals.begin(
                    started, found, lambda: terminal.since(offset) if terminal else b""
                )
            writer.write(b"!")
            command = self._begin(engine, args, cwd, env, started)
            pid, code, output = 0, _KILLED, b""
            self._engines[id(command)] = pid
            try:
                self._engines[id(command)] = pid = int(await _receive(reader))
                code, output = await _receive(reader)
            except _BROKEN:
                if pid:  # whoever killed the shim meant the engine
                    kill(pid)
            del self._engines[id(command)]
            if code:
                command["errors"] = _errors(terminal.since(offset) if terminal else output)
            command["exit_code"], command["ended_at"] = code, time.time()
            self.rehearsals.end(started)
            self._emit("command-ended")
            initialising = command["subcommand"] in ("init", "get") and "-json" not in args
            if initialising and (note := advice.advise(command["errors"])):
                command["errors"] += f"\n\nplanlab: {note}"
                lines = textwrap.fill(f"planlab: {note}", 78, break_on_hyphens=False)
                writer.write(f"{lines}\n".encode())

    def _begin(
        self, engine: str, args: list[str], cwd: str, environ: dict[bytes, bytes], started: float
    ) -> dict[str, Any]:
        env = {os.fsdecode(name): os.fsdecode(value) for name, value in environ.items()}
        subcommand = _subcommand(args)
        for option in args[: args.index(subcommand)] if subcommand else args:
            if option.startswith("-chdir="):
                cwd = os.path.realpath(os.path.join(cwd, option.removeprefix("-chdir=")))
        data, selected = os.path.join(cwd, env.get("TF_DATA_DIR", ".terraform")), ""
        with contextlib.suppress(OSError, Failure):
            selected = files.read(f"{data}/environment")[:200].decode(errors="replace").strip()
        digests = self._home.configuration(home.listing()[0])
        extra = " ".join(value for name, value in env.items() if name.startswith("TF_CLI_ARGS"))
        folders = _folders_read(cwd, data, [*args, *extra.split()])
        command = {
            "number": self._commands[-1]["number"] + 1 if self._commands else 1,
            "engine": engine,
            "args": args,
            "subcommand": subcommand,
            "directory": cwd,
            "env": {name: value for name, value in env.items() if name.startswith(_RECORDED)},
            "workspace": env.get("TF_WORKSPACE") or selected or "default",
            "configuration": {folder: digests.get(folder, "") for folder in folders},
            "exit_code": None,
            "errors": "",
            "started_at": started,
            "ended_at": None,
        }
        self._commands.append(command)
        # Huge variables must not make a history too large to send.
        size = sum(len(marshal.dumps(kept)) for kept in self._commands)
        while size > _MAX_SIZE and len(self._commands) > 1:
            size -= len(marshal.dumps(self._commands.popleft()))
        self._emit("command-started")
        return command


def _subcommand(args: list[str]) -> str:
    return next((arg for arg in args if not arg.startswith("-")), "")


def _folders_read(cwd: str, data: str, args: list[str]) -> set[str]:
    """Its own, its modules', those of its variable files, and those that links there lead to."""
    folders = {cwd}
    with contextlib.suppress(OSError, Failure, ValueError, LookupError, TypeError, RecursionError):
        modules = json.loads(files.read(f"{data}/modules/modules.json"))["Modules"][:200]
        folders |= {os.path.realpath(os.path.join(cwd, module["Dir"])) for module in modules}
    named = [os.path.join(cwd, arg.rpartition("=")[2]) for arg in args if ".tfvars" in arg]
    for folder in folders:
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            named += [entry.path for entry in entries if entry.is_symlink()]
    return folders | {os.path.dirname(os.path.realpath(path)) for path in named}


async def _receive(reader: asyncio.StreamReader) -> Any:
    size = int.from_bytes(await reader.readexactly(4))
    return marshal.loads(await reader.readexactly(min(size, 4 << 20)))


def _errors(output: bytes) -> str:
    text = _FRAME.sub("", _ESCAPES.sub("", output.decode(errors="replace")))
    first = re.search(r"^Error: ", text, re.MULTILINE)
    return text[first.start() :][:_MAX_ERRORS].strip() if first else ""


def _is_locked(path: str) -> bool:
    """Asks the kernel, without taking the lock. The lock's info file outlives a killed engine."""
    try:
        fd = os.open(f"{HOME}/{path}", os.O_RDONLY | os.O_NONBLOCK)
    except OSError:
        return False
    try:
        answer = fcntl.fcntl(fd, fcntl.F_GETLK, struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, 0, 0, 0))
        return bool(struct.unpack_from("h", answer)[0] != fcntl.F_UNLCK)
    finally:
        os.close(fd)


def _is_working(pid: int) -> bool:
    """An engine that asks a question has a thread blocked in read(2) on standard input."""
    process = Path(f"/proc/{pid}")
    with contextlib.suppress(OSError):
        if (process / "stat").read_text().rpartition(") ")[2][0] in "TtZ":
            return False
    for call in process.glob("task/*/syscall"):
        with contextlib.suppress(OSError):
            if call.read_text().startswith("0 0x0 "):
                return False
    return process.exists()
