"""The usual wiring: a pair of containers started on demand, and checks by `docker exec`.

It has planlab's own engine, providers and LocalStack release, and none of planlab's code.
"""

import asyncio
import contextlib
import json
import secrets
import shlex
import socket
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor

import docker

from benchmarks import exercise
from benchmarks.desk import Desk
from sandbox.backends import docker_images
from sandbox.fleet import open_fleet
from sandbox.guest import layout
from sandbox.options import FleetOptions
from sandbox.spec import SandboxSpec
from sandbox.toolchain.selection import Toolchain

_WORKDIR = "/home/student"
_LOCALSTACK = {
    "DISABLE_EVENTS": "1",
    "DNS_ADDRESS": "0",
    "SKIP_SSL_CERT_DOWNLOAD": "1",
    "AWS_EC2_METADATA_DISABLED": "true",
}
_TERRAFORM = {
    "PATH": f"{layout.engine_path('terraform 1.9').rpartition('/')[0]}:/usr/bin",
    "HOME": _WORKDIR,
    "TF_CLI_CONFIG_FILE": f"{layout.ETC}/terraformrc",
    "CHECKPOINT_DISABLE": "1",
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_REGION": "us-east-1",
    "AWS_ENDPOINT_URL": "http://127.0.0.1:4566",
    "AWS_EC2_METADATA_DISABLED": "true",
}


class Usual:
    def __init__(self, image: str) -> None:
        self.api = docker.from_env(timeout=900, max_pool_size=100).api
        self.image = self.cloud_image = image
        self.containers: set[str] = set()
        self._threads = ThreadPoolExecutor(100)

    def desk(self) -> "UsualDesk":
        return UsualDesk(self)

    async def call(self, function, *args, **options):
        return await asyncio.wrap_future(self._threads.submit(function, *args, **options))

    async def run(self, image: str, command: list[str], env: dict, network: str) -> str:
        host = self.api.create_host_config(network_mode=network, init=False)
        options = {"environment": env, "working_dir": _WORKDIR, "host_config": host}
        id = (await self.call(self.api.create_container, image, command, **options))["Id"]
        self.containers.add(id)
        await self.call(self.api.start, id)
        return id

    async def remove(self, id: str) -> None:
        await self.call(self.api.remove_container, id, force=True)
        self.containers.remove(id)


@contextlib.asynccontextmanager
async def usual() -> AsyncIterator[Usual]:
    options = FleetOptions(backend="docker", accelerate=False)
    async with open_fleet(options) as fleet:
        await fleet.prepare(SandboxSpec())
    layers = Toolchain(options.cache, accelerate=False).select(SandboxSpec()).layers
    wiring = Usual(docker_images.name(layers))
    try:
        # A careful operator bakes what LocalStack works out on its first start into the image.
        first = wiring.desk()
        await first.arrive()
        await first.type(exercise.APPLY)
        tag = secrets.token_hex(6)
        await wiring.call(wiring.api.commit, first.cloud, "planlab-benchmark", tag)
        wiring.cloud_image = f"planlab-benchmark:{tag}"
        await first.close()
        yield wiring
    finally:
        for id in list(wiring.containers):
            await wiring.remove(id)
        if wiring.cloud_image != wiring.image:
            wiring.api.remove_image(wiring.cloud_image)
        wiring.api.close()


class UsualDesk(Desk):
    def __init__(self, wiring: Usual) -> None:
        self._wiring = wiring

    async def open(self) -> None:
        wiring, api = self._wiring, self._wiring.api
        localstack = [f"{layout.LOCALSTACK}/bin/python", "-m", "localstack.runtime.main"]
        self.cloud = await wiring.run(wiring.cloud_image, localstack, _LOCALSTACK, "none")
        self._workspace = await wiring.run(
            wiring.image, ["sleep", "infinity"], _TERRAFORM, f"container:{self.cloud}"
        )
        shell = await wiring.call(api.exec_create, self._workspace, "bash", stdin=True, tty=True)
        stream = await wiring.call(api.exec_start, shell, tty=True, socket=True)
        with contextlib.closing(stream._response):
            terminal = socket.socket(fileno=socket.dup(stream.fileno()))
        self._reader, self._writer = await asyncio.open_connection(sock=terminal)

    async def close(self) -> None:
        self._writer.close()
        await asyncio.gather(*map(self._wiring.remove, (self._workspace, self.cloud)))

    async def send(self, keys: bytes) -> None:
        self._writer.write(keys)

    async def receive(self) -> bytes:
        if not (data := await self._reader.read(65536)):
            raise EOFError
        return data

    async def save(self, text: str) -> None:
        await self._exec(f"printf %s {shlex.quote(text)} >main.tf")

    async def check_planned(self) -> bool:
        return (await self._exec("terraform plan -detailed-exitcode"))[0] == 2

    async def check_applied(self, round: int) -> bool:
        state = json.loads((await self._exec("terraform show -json"))[1] or "{}")
        if "values" not in state:
            return False
        tags = [r["values"].get("tags") or {} for r in state["values"]["root_module"]["resources"]]
        if not any(found.get("Round") == f"r{round}" for found in tags):
            return False
        if (await self._exec("terraform plan -detailed-exitcode"))[0]:
            return False
        _, answer = await self._exec(f"curl -s 'localhost:4566/{exercise.BUCKET}?tagging'")
        return f"<Value>r{round}<".encode() in answer

    async def next(self) -> None:
        pass

    async def _exec(self, script: str) -> tuple[int, bytes]:
        call, api = self._wiring.call, self._wiring.api
        started = await call(api.exec_create, self._workspace, ["sh", "-c", script], stderr=False)
        output = await call(api.exec_start, started)
        return (await call(api.exec_inspect, started))["ExitCode"], output
