"""One installation's sandboxes: starting them, finding them again, and ending them."""

import asyncio
import contextlib
import hashlib
import hmac
import json
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Coroutine, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sandbox import first_start
from sandbox.backends.choice import choose_backend
from sandbox.backends.contract import Backend, Blueprint
from sandbox.backends.start_log import StartLog
from sandbox.client import Sandbox
from sandbox.connection import Connection
from sandbox.errors import DockerUnavailable, SandboxError
from sandbox.guest import layout
from sandbox.options import FleetOptions
from sandbox.spec import MIB, SandboxSpec
from sandbox.toolchain.added import Added
from sandbox.toolchain.layers import Layer, Report, digest
from sandbox.toolchain.selection import Selection, Toolchain

_KEPT_LEASE = 60
"""How long a sandbox of `Fleet.sandbox` outlives a process that is killed."""
_SWITCHED_OFF = "It has a Docker daemon, and PLANLAB_DOCKER_LESSONS=0 switches those off."
_NOT_FOR_OTHERS = (
    "It has a Docker daemon, which opens more of this machine's kernel to a student, and this"
    " server is open to others. Set PLANLAB_DOCKER_LESSONS=1 to allow that."
)


def new_id() -> str:
    return secrets.token_hex(8)


class Fleet:
    def __init__(
        self,
        options: FleetOptions,
        toolchain: Toolchain,
        backend: Backend,
        secret: str,
        report: Report,
    ) -> None:
        self.backend = backend
        self._options, self._toolchain = options, toolchain
        self._secret, self._report = secret, report
        self._connected: dict[str, Sandbox] = {}
        self._preparing: defaultdict[Selection, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._prepared: set[Selection] = set()
        self._downloads = asyncio.Semaphore(3)
        self._no_docker = _SWITCHED_OFF if options.docker_lessons is False else None

    def open_to_others(self) -> None:
        """From now on, give no Docker daemon unless the operator has said so."""
        if self._options.docker_lessons is None:
            self._no_docker = _NOT_FOR_OTHERS

    def added_providers(self) -> set[str]:
        """The names of the operator's own. It blocks."""
        return Added.read(self._options.added).names if self._options.added else set()

    def fingerprint(self, spec: SandboxSpec) -> str:
        """Raises UnknownRelease."""
        return digest(*(layer.path.name for layer in self._select(spec).layers))

    def lacking(self, spec: SandboxSpec) -> list[str]:
        """What `prepare` would have to download."""
        layers = self._select(spec).downloaded
        return [layer.title for layer in layers if not layer.path.exists()]

    async def prepare(self, spec: SandboxSpec) -> None:
        """Download and build what `spec` needs, if that has not been done."""
        selection = self._select(spec)
        async with self._preparing[selection]:
            if selection in self._prepared:
                return
            await asyncio.gather(*map(self._build, selection.downloaded))
            await self._build(selection.outfit)
            if not all(layer.path.exists() for layer in selection.learnt):
                await self._learn(spec, selection)
            await self.backend.load(selection.layers)
            self._prepared.add(selection)

    async def start(self, spec: SandboxSpec, lease: float, id: str | None = None) -> Sandbox:
        """Returns when the shell is usable, which may be before LocalStack is."""
        await self.prepare(spec)
        return await self._start(spec, self._select(spec).layers, lease, id or new_id())

    def adopt(self, id: str, spec: SandboxSpec) -> Sandbox:
        """A client for a sandbox that may be running. If not, its calls raise SandboxGone."""
        if id not in self._connected:
            connections = {
                role: Connection(partial(self.backend.connect, id, role), self._key(id, role))
                for role in spec.roles
            }
            self._connected[id] = Sandbox(id, self._toolchain.resolve(spec), connections)
        return self._connected[id]

    async def running(self) -> set[str]:
        return await self.backend.running()

    async def destroy(self, id: str) -> None:
        if sandbox := self._connected.pop(id, None):
            await sandbox.disconnect()
        await _finish(self.backend.destroy(id))

    @contextlib.asynccontextmanager
    async def sandbox(self, spec: SandboxSpec, id: str | None = None) -> AsyncIterator[Sandbox]:
        """A sandbox with LocalStack ready, for as long as the block runs."""
        async with self._keep(await self.start(spec, _KEPT_LEASE, id)) as sandbox:
            yield sandbox

    async def close(self) -> None:
        while self._connected:
            await self._connected.popitem()[1].disconnect()
        await self.backend.close()

    def _select(self, spec: SandboxSpec) -> Selection:
        if spec.docker and self._no_docker:
            raise DockerUnavailable(self._no_docker)
        return self._toolchain.select(spec)

    async def _build(self, layer: Layer) -> None:
        async with self._downloads:
            await asyncio.to_thread(layer.build, self._report)

    async def _learn(self, spec: SandboxSpec, selection: Selection) -> None:
        layers = [*selection.downloaded, selection.outfit]
        await self.backend.load(layers)
        self._report("Starting a sandbox for the first time")
        spec = replace(spec, services=("s3",), memory=1024 * MIB)
        async with self._keep(await self._start(spec, layers, _KEPT_LEASE, new_id())) as sandbox:
            async for layer in first_start.learn(sandbox, selection):
                await self._build(layer)

    @contextlib.asynccontextmanager
    async def _keep(self, sandbox: Sandbox) -> AsyncIterator[Sandbox]:
        try:
            with sandbox.leased(_KEPT_LEASE):
                await sandbox.cloud.ready()
                yield sandbox
        finally:
            await self.destroy(sandbox.id)

    async def _start(
        self, spec: SandboxSpec, layers: Sequence[Layer], lease: float, id: str
    ) -> Sandbox:
        log = StartLog()
        try:
            await _finish(self.backend.create(self._blueprint(id, spec, layers, lease), log))
            sandbox = self.adopt(id, spec)
            await asyncio.gather(sandbox.workspace.working(), sandbox.lease(lease))
        except BaseException as error:
            await self.destroy(id)
            if isinstance(error, OSError | SandboxError):
                raise SandboxError(
                    f"A sandbox failed to start: {log.close() or error}\n"
                    "Run `planlab doctor` to check this machine."
                ) from error
            raise
        finally:
            log.close()
        return sandbox

    def _blueprint(
        self, id: str, spec: SandboxSpec, layers: Sequence[Layer], lease: float
    ) -> Blueprint:
        def command(role: str) -> list[str]:
            orders = {
                "role": role,
                "key_hash": hashlib.sha256(self._key(id, role).encode()).hexdigest(),
                "workdir": spec.workdir,
                "lease": max(lease, 30),  # time to start in; the real one follows at once
                "services": spec.services,
                "provider_idle": self._options.provider_idle,
                "roles": spec.roles,
                "has_aws": spec.has_aws,
            }
            return ["/usr/bin/python3", "-sB", "-m", "sandbox.guest.agent", json.dumps(orders)]

        options = self._options
        # Files in these folders count as memory, and must never crowd out the agent.
        disk = min(options.disk, spec.memory // 4)
        folders = {layout.HOME: disk, "/tmp": disk, "/dev/shm": 8 * MIB, "/run": MIB}
        daemon = folders | {"/tmp": 8 * MIB, layout.DOCKER_DATA: spec.memory // 2}
        return Blueprint(
            id=id,
            layers=layers,
            commands={role: command(role) for role in spec.roles},
            env={"PYTHONPATH": layout.GUEST, "PATH": "/usr/bin", "LANG": "C.UTF-8"},
            memory={
                "workspace": spec.memory,
                "cloud": max(spec.memory, 512 * MIB),
                "probe": max(spec.memory, options.probe_memory),
                layout.DOCKER_ROLE: max(spec.memory, 512 * MIB),
            },
            scratch=dict.fromkeys(layout.ROLES, folders) | {layout.DOCKER_ROLE: daemon},
            cpus=options.cpus,
            processes=options.processes,
        )

    def _key(self, id: str, role: str) -> str:
        return hmac.new(self._secret.encode(), f"{id}/{role}".encode(), "sha256").hexdigest()


@contextlib.asynccontextmanager
async def open_fleet(
    options: FleetOptions, secret: str | None = None, report: Report = lambda line: None
) -> AsyncIterator[Fleet]:
    """The same `secret` sees the same sandboxes. They keep running when the block is left."""
    secret = secret or secrets.token_hex()
    toolchain = await asyncio.to_thread(
        Toolchain, options.cache, options.added, options.accelerate, options.debian_mirror
    )
    installation = digest("installation", secret)
    backend = await asyncio.to_thread(choose_backend, options, installation, toolchain.base, report)
    fleet = Fleet(options, toolchain, backend, secret, report)
    try:
        yield fleet
    finally:
        await fleet.close()


async def _finish(work: Coroutine[Any, Any, None]) -> None:
    """See `work` through even if cancelled: half of a start or of a removal would be left over."""
    task = asyncio.create_task(work)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await asyncio.gather(task, return_exceptions=True)
        raise
