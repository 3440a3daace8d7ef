"""One running provider, as published."""

import asyncio
import contextlib
import hashlib
import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sandbox.guest.broker import rpc
from sandbox.guest.layout import provider_path

SERVICE = b"/tfplugin5.Provider/"

_UNREAD = re.compile(rb"_|SHLVL|(OLD)?PWD|(COLOR)?TERM|LINES|COLUMNS|PLANLAB_\w+|(TF_)?PLUGIN_\w+")
"""A shell's own bookkeeping, and what the engine adds in order to start a plugin."""
_HANDSHAKE = {
    b"PLUGIN_PROTOCOL_VERSIONS": b"5",
    b"TF_PLUGIN_MAGIC_COOKIE": b"d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}
# Left alone, a provider writes trace logs for the engine to throw away.
_QUIET = dict.fromkeys((b"TF_LOG_SDK", b"TF_LOG_PROVIDER_AWS", b"TF_LOG_AWS_BASE"), b"off")
_FILES = {
    b"AWS_CONFIG_FILE": b".aws/config",
    b"AWS_SHARED_CREDENTIALS_FILE": b".aws/credentials",
    b"SSL_CERT_FILE": None,
}
"""Variables that name a file of settings, and where in the home folder it is otherwise."""


@dataclass(frozen=True)
class Setting:
    """All that a provider inherits. It is reused only for an equal one."""

    provider: str
    env: frozenset[tuple[bytes, bytes]]
    directory: str
    inode: int
    """A folder that was removed and made again is another folder to a process standing in it."""
    files: tuple[bytes, ...]
    """Digests of the files that shape its HTTP client, which it makes only once."""

    @classmethod
    def of(cls, provider: str, directory: str, env: Mapping[bytes, bytes]) -> "Setting":
        read = frozenset(item for item in env.items() if not _UNREAD.fullmatch(item[0]))
        home = env.get(b"HOME", b"")
        paths = (env.get(name) or (usual and home + b"/" + usual) for name, usual in _FILES.items())
        files = tuple(_digest(os.path.join(directory, os.fsdecode(p))) for p in paths if p)
        return cls(provider, read, directory, os.stat(directory).st_ino, files)


@dataclass(eq=False)
class Provider:
    setting: Setting
    process: asyncio.subprocess.Process
    client: rpc.Client
    last_words: asyncio.Task[bytes]
    """What it printed as it crashed, once it has ended."""
    configuration: bytes | None = None
    """The provider block that it has had. Given another, it could keep some of this one."""
    engine: int = 0
    """The process that configured it last."""
    validated: dict[bytes, list[rpc.Part]] = field(default_factory=dict)
    """Its judgement of each provider block. It checks all of its own types for each, slowly."""

    @classmethod
    async def start(cls, setting: Setting) -> "Provider":
        """Raises Hangup."""
        try:
            process = await asyncio.create_subprocess_exec(
                provider_path(setting.provider),
                cwd=setting.directory,
                env=dict(setting.env) | _HANDSHAKE | _QUIET,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            raise rpc.Hangup from error
        assert process.stdout
        assert process.stderr
        last_words = asyncio.create_task(_crash_report(process.stderr))
        try:
            _, _, _, path, *_ = (await process.stdout.readline()).decode().split("|")
            _, client = await asyncio.get_running_loop().create_unix_connection(rpc.Client, path)
            os.unlink(path)
        except BaseException as error:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            if isinstance(error, ValueError | OSError):
                raise rpc.Hangup from error
            raise
        # With no reader of what it prints, a provider would stop once its pipe was full.
        client.begin(b"/plugin.GRPCStdio/StreamStdio", rpc.framed(b""))
        return cls(setting, process, client, last_words)

    @property
    def alive(self) -> bool:
        return not self.client.gone.is_set()

    def memory(self) -> int:
        """Bytes that are its own, and not those of the program's file. 0 once it has ended."""
        try:
            _, resident, shared, *_ = Path(f"/proc/{self.process.pid}/statm").read_bytes().split()
        except OSError:
            return 0
        return (int(resident) - int(shared)) * os.sysconf("SC_PAGE_SIZE")

    def kill(self) -> None:
        self.client.close()
        with contextlib.suppress(ProcessLookupError):
            self.process.kill()


def _digest(path: str) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


async def _crash_report(stderr: asyncio.StreamReader) -> bytes:
    kept = b""
    while data := await stderr.read(1 << 16):
        kept = (kept + data)[-(1 << 17) :]
    start = re.search(rb"^(panic|fatal error): ", kept, re.MULTILINE)
    return kept[start.start() :] if start else b""
