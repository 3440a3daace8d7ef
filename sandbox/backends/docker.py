"""Sandboxes as Docker containers."""

import asyncio
import contextlib
import re
import socket
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import docker
from docker.errors import APIError, DockerException, NotFound
from docker.types import LogConfig

from sandbox.backends import docker_images
from sandbox.backends.contract import Blueprint
from sandbox.backends.start_log import StartLog
from sandbox.connection import Stream
from sandbox.errors import BackendUnavailable, SandboxError, SandboxGone
from sandbox.guest import layout
from sandbox.toolchain.layers import Layer, Report

T = TypeVar("T")

SANDBOX, INSTALLATION, ROLE = "planlab.sandbox", "planlab.installation", "planlab.role"
_THREADS = 8
_ERROR_HEADER = re.compile(rb"\x02\0\0\0.{4}", re.DOTALL)
_RELAY_USER = f"{layout.UID + 1}:{layout.UID}"
"""Not the student, whose `kill -9 -1` would look to the server like the sandbox's end."""
_RELAY = [
    *("/usr/bin/socat", "-b262144", "-t0", "STDIO"),
    f"UNIX-CONNECT:{layout.AGENT_SOCKET},retry=3000,interval=0.01",
]


class DockerBackend:
    name = "docker"

    def __init__(self, installation: str, report: Report) -> None:
        try:
            with contextlib.closing(docker.from_env(timeout=5)) as impatient:
                info, version = impatient.info(), impatient.api.api_version
            self._api = docker.from_env(version=version, timeout=900, max_pool_size=_THREADS).api
        except (DockerException, OSError) as error:
            denied = "Permission denied" in str(error)
            raise BackendUnavailable(
                "This user may not use the Docker engine. Join the docker group, or set"
                " PLANLAB_BACKEND=local."
                if denied
                else "No Docker engine answers. Start it, or set PLANLAB_BACKEND=local."
            ) from error
        self._installation, self._report = installation, report
        self._threads = ThreadPoolExecutor(_THREADS, "docker")
        missing = [key for key in ("MemoryLimit", "CpuCfsQuota", "PidsLimit") if not info.get(key)]
        self.unenforced = f"the Docker engine lacks {', '.join(missing)}" if missing else None

    async def load(self, layers: Sequence[Layer]) -> None:
        await self._call(docker_images.load, self._api, layers, self._report)

    async def create(self, blueprint: Blueprint, log: StartLog) -> None:
        first, *others = blueprint.commands
        await self._call(self._run, blueprint, first, log)
        started = [self._call(self._run, blueprint, role, log) for role in others]
        for failure in await asyncio.gather(*started, return_exceptions=True):
            if failure:
                raise failure

    async def connect(self, id: str, role: str) -> Stream:
        relay = await self._call(self._exec, _name(id, role))
        reader, writer = await asyncio.open_connection(sock=relay, limit=1 << 20)
        return _StandardOutput(reader), writer

    async def running(self) -> set[str]:
        return {found["Labels"][SANDBOX] for found in await self._call(self._containers)}

    async def destroy(self, id: str) -> None:
        deadline = time.monotonic() + 120
        while left := await self._call(self._containers, f"{SANDBOX}={id}"):
            if time.monotonic() > deadline:
                raise SandboxError(f"The Docker engine does not remove the containers of {id}.")
            await asyncio.gather(*(self._call(self._remove, found["Id"]) for found in left))
            await asyncio.sleep(0.02)

    async def close(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        self._api.close()

    def _run(self, blueprint: Blueprint, role: str, log: StartLog) -> None:
        owns_network = role == layout.ROLES[0]
        network: dict[str, Any] = {"network_mode": f"container:{_name(blueprint.id, 'cloud')}"}
        if owns_network:
            network = {
                "network_mode": "none",
                "dns": ["127.0.0.1"],
                "dns_search": ["."],
                "dns_opt": ["ndots:1"],
                "extra_hosts": dict.fromkeys(layout.HOSTS, "127.0.0.1"),
                "sysctls": {"net.ipv4.ip_unprivileged_port_start": "0"},
            }
        owner = f"uid={layout.UID},gid={layout.UID},mode=755"
        host = self._api.create_host_config(
            auto_remove=True,
            read_only=True,
            init=False,
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            ipc_mode="none",
            mem_limit=blueprint.memory[role],
            memswap_limit=blueprint.memory[role],
            cpu_period=100_000,
            cpu_quota=round(blueprint.cpus * 100_000),
            pids_limit=blueprint.processes,
            tmpfs={
                path: f"exec,size={size},{owner}" for path, size in blueprint.scratch[role].items()
            },
            log_config=LogConfig(type="none"),
            **network,
        )
        if role == layout.DOCKER_ROLE:
            # Docker's profiles forbid namespaces and mounts, and the agent brings a filter of its
            # own. The kernel lets a namespace mount /proc only where none of it is covered.
            host["SecurityOpt"] += ["seccomp=unconfined", "apparmor=unconfined"]
            host.update({"MaskedPaths": ["/sys"], "ReadonlyPaths": []})
        container = self._api.create_container(
            docker_images.name(blueprint.layers),
            list(blueprint.commands[role]),
            name=_name(blueprint.id, role),
            hostname=layout.HOSTNAME if owns_network else None,
            user=f"{layout.UID}:{layout.UID}",
            environment=dict(blueprint.env),
            labels={SANDBOX: blueprint.id, INSTALLATION: self._installation, ROLE: role},
            host_config=host,
            use_config_proxy=False,
        )
        errors = self._api.attach_socket(container["Id"], {"stderr": 1, "stream": 1})
        log.listen(_take_over(errors), partial(_ERROR_HEADER.sub, b""))
        self._api.start(container)

    def _exec(self, container: str) -> socket.socket:
        try:
            relay = self._api.exec_create(
                container, _RELAY, stdin=True, stderr=False, user=_RELAY_USER
            )
            return _take_over(self._api.exec_start(relay["Id"], socket=True))
        except APIError as error:
            if error.status_code in (404, 409):
                raise SandboxGone("The sandbox has ended.") from None
            raise

    def _containers(self, *labels: str) -> list[dict[str, Any]]:
        ours = f"{INSTALLATION}={self._installation}"
        return list(self._api.containers(all=True, filters={"label": [ours, *labels]}))

    def _remove(self, container: str) -> None:
        try:
            self._api.remove_container(container, force=True)
        except APIError as error:
            if not isinstance(error, NotFound) and error.status_code != 409:  # already going
                raise

    async def _call(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return await asyncio.wrap_future(self._threads.submit(function, *arguments))
        except (DockerException, OSError) as error:
            cause = getattr(error, "explanation", None) or error
            raise SandboxError(f"The Docker engine failed: {cause}") from error


class _StandardOutput:
    """Docker cuts a program's output into pieces, each behind a header of eight bytes."""

    def __init__(self, reader: asyncio.StreamReader) -> None:
        self._reader = reader
        self._left = 0

    async def readexactly(self, n: int, /) -> bytes:
        data = bytearray()
        while len(data) < n:
            if not self._left:
                self._left = int.from_bytes((await self._reader.readexactly(8))[4:])
            piece = await self._reader.readexactly(min(self._left, n - len(data)))
            self._left -= len(piece)
            data += piece
        return bytes(data)


def _take_over(stream: Any) -> socket.socket:
    """The connection leaves docker-py, which would drop it after a quiet minute."""
    with contextlib.closing(stream._response):
        return socket.socket(fileno=socket.dup(stream.fileno()))


def _name(id: str, role: str) -> str:
    return f"planlab-{id}-{role}"
