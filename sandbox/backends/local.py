"""Sandboxes under bubblewrap, on the server's own machine."""

import asyncio
import contextlib
import fcntl
import os
import shlex
import signal
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sandbox.backends import bubblewrap
from sandbox.backends.cgroups import Cgroups, NoCgroups
from sandbox.backends.contract import Blueprint
from sandbox.backends.start_log import StartLog
from sandbox.connection import Stream
from sandbox.errors import BackendUnavailable, SandboxGone
from sandbox.guest.layout import KILLS_FD
from sandbox.toolchain.layers import Layer


class LocalBackend:
    """A sandbox has a folder of sockets, which the containers never see, locked while it runs."""

    name = "local"

    def __init__(self, installation: str, cache: Path, base: Layer) -> None:
        self._folder = cache.absolute() / "run"
        self._prefix = f"{installation}-"
        self._tools = base.path / "usr/bin"
        self._tried = False
        self._cgroups: Cgroups | None = None
        self.unenforced: str | None = None
        try:
            self._cgroups = Cgroups.find()
        except NoCgroups as reason:
            self.unenforced = str(reason)

    async def load(self, layers: Sequence[Layer]) -> None:
        if not self._tried:
            await asyncio.to_thread(try_namespaces, layers[0])
            self._tried = True

    async def create(self, blueprint: Blueprint, log: StartLog) -> None:
        await asyncio.to_thread(self._create, blueprint, log)

    async def connect(self, id: str, role: str) -> Stream:
        try:
            with _opened(self._home(id)) as folder:
                return await asyncio.open_unix_connection(_short(folder, role), limit=1 << 20)
        except (FileNotFoundError, ConnectionError):
            raise SandboxGone("The sandbox has ended.") from None

    async def running(self) -> set[str]:
        homes = self._folder.glob(f"{self._prefix}*")
        return {home.name.removeprefix(self._prefix) for home in homes}

    async def destroy(self, id: str) -> None:
        await asyncio.to_thread(self._destroy, self._home(id))

    async def close(self) -> None:
        pass

    def _home(self, id: str) -> Path:
        return self._folder / f"{self._prefix}{id}"

    def _create(self, blueprint: Blueprint, log: StartLog) -> None:
        home = self._home(blueprint.id)
        names = {role: f"planlab-{blueprint.id}-{role}" for role in blueprint.commands}
        groups = self._cgroups
        folders = [folder for name in names.values() if groups for folder in groups.folders(name)]
        self._folder.mkdir(parents=True, exist_ok=True)
        home.mkdir(mode=0o700)
        (home / "cleanup").write_text(bubblewrap.cleanup(home, folders))
        with contextlib.ExitStack() as stack:
            folder = stack.enter_context(_opened(home))
            fcntl.flock(folder, fcntl.LOCK_EX)
            listeners, doors = {}, {}
            for role in blueprint.commands:
                listener = stack.enter_context(socket.socket(socket.AF_UNIX))
                listener.bind(_short(folder, role))
                listener.listen()
                listeners[role] = listener.fileno()
                limits = blueprint.memory[role], blueprint.cpus, blueprint.processes
                paths = groups.create(names[role], *limits) if groups else []
                doors[role] = [stack.enter_context(path.open("w")).fileno() for path in paths]
            handed = [*listeners.values(), *(fd for fds in doors.values() for fd in fds)]
            if groups:
                handed.append(stack.enter_context(groups.kills(names["workspace"]).open()).fileno())
                blueprint = replace(blueprint, env={**blueprint.env, KILLS_FD: str(handed[-1])})
            outer = bubblewrap.outer(
                blueprint.layers, bubblewrap.supervisor(blueprint, listeners, doors)
            )
            ours, theirs = socket.socketpair()
            log.listen(ours)
            errors = stack.enter_context(theirs).fileno()
            keeper = f"""
                echo $$ >group
                (
                    {shlex.join(outer)} 2>&{errors} {errors}>&- {folder}>&- &
                    exec {" ".join(f"{fd}>&-" for fd in (errors, *handed))}
                    wait
                    . ./cleanup
                ) &
            """
            self._shell(keeper, home, pass_fds=[folder, errors, *handed])

    def _destroy(self, home: Path) -> None:
        with contextlib.suppress(FileNotFoundError), _opened(home) as folder:
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:  # the keeper lives, so the group's number is still its own
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(group := int((home / "group").read_text()), signal.SIGKILL)
                    # The namespace's process 1 is in the group, and goes last. The wait is short,
                    # since it stays as a zombie on a host that reaps no orphans.
                    for _ in range(0 if self._cgroups else 200):
                        os.killpg(group, 0)
                        time.sleep(0.01)
                fcntl.flock(folder, fcntl.LOCK_EX)
            self._shell(f". ./cleanup || rm -rf {shlex.quote(str(home))}", home)

    def _shell(self, script: str, home: Path, pass_fds: Sequence[int] = ()) -> None:
        subprocess.run(
            [self._tools / "bash", "--norc", "-c", script, f"planlab-{home.name}"],
            cwd=home,
            env={"PATH": str(self._tools)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=pass_fds,
            start_new_session=True,
        )


def try_namespaces(base: Layer) -> None:
    """Raises BackendUnavailable unless this user can nest containers as a sandbox does."""
    nested = ["/usr/bin/bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    try:
        subprocess.run(
            bubblewrap.outer([base], nested),
            env={"PATH": "/usr/bin"},
            capture_output=True,
            text=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "stderr", "").strip() or error
        raise BackendUnavailable(
            f"The local backend cannot create namespaces here ({cause}). Allow unprivileged user"
            " namespaces (on Ubuntu: sysctl kernel.apparmor_restrict_unprivileged_userns=0), or"
            " start Docker and set PLANLAB_BACKEND=docker."
        ) from error


@contextlib.contextmanager
def _opened(folder: Path) -> Iterator[int]:
    fd = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield fd
    finally:
        os.close(fd)


def _short(folder: int, role: str) -> str:
    """A socket's path may have only 107 bytes, and the cache's may be longer."""
    return f"/proc/self/fd/{folder}/{role}.sock"
