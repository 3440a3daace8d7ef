"""The simulator's provider: a process that the engine starts, and calls over gRPC."""

import asyncio
import json
import os
import signal
import socket
import sys
from collections.abc import Callable

from sandbox.guest.broker import rpc
from sandbox.guest.broker.protobuf import field
from sandbox.guest.yandex import messages, planning
from sandbox.guest.yandex.account import Refusal
from sandbox.guest.yandex.messages import message, packed, unpacked
from sandbox.guest.yandex.resources import Resources, Unable
from sandbox.guest.yandex.schema import DATA_SOURCES, KINDS, PROVIDER, RESOURCES
from sandbox.guest.yandex.shapes import Block, fitted

_TYPES = RESOURCES | DATA_SOURCES
_PATIENCE = 60


class Provider:
    """Each method takes a request's message and gives the response's."""

    _resources: Resources

    def answer(self, method: bytes, request: bytes) -> bytes | None:
        methods: dict[bytes, tuple[Callable[[bytes], bytes], int]] = {
            b"GetSchema": (self._schemas, 4),
            b"PrepareProviderConfig": (self._prepare, 2),
            b"ValidateResourceTypeConfig": (self._validate, 1),
            b"ValidateDataSourceConfig": (self._validate, 1),
            b"Configure": (self._configure, 1),
            b"UpgradeResourceState": (self._upgrade, 2),
            b"ReadResource": (self._read, 2),
            b"ReadDataSource": (self._look_up, 2),
            b"PlanResourceChange": (self._plan, 4),
            b"ApplyResourceChange": (self._apply, 3),
            b"ImportResourceState": (self._import, 2),
            b"Stop": (lambda _: b"", 1),
        }
        if method not in methods:
            return None
        respond, diagnostics = methods[method]
        try:
            return respond(request)
        except (Refusal, Unable) as error:
            return message((diagnostics, messages.error(str(error))))

    def _schemas(self, request: bytes) -> bytes:
        resources, data = ({n: KINDS[k] for n, k in of.items()} for of in (RESOURCES, DATA_SOURCES))
        return messages.schemas(PROVIDER, resources, data)

    def _prepare(self, request: bytes) -> bytes:
        return message((1, field(request, 1))) + _problems(PROVIDER, request, 1, 2)

    def _validate(self, request: bytes) -> bytes:
        return _problems(KINDS[_kind(request)], request, 2, 1)

    def _configure(self, request: bytes) -> bytes:
        self._resources = Resources(unpacked(request, 2))
        return b""

    def _upgrade(self, request: bytes) -> bytes:
        stored = json.loads(field(field(request, 3), 1))
        return message((1, packed(fitted(KINDS[_kind(request)], stored))))

    def _read(self, request: bytes) -> bytes:
        return message((1, packed(self._resources.read(_kind(request), unpacked(request, 2)))))

    def _look_up(self, request: bytes) -> bytes:
        return message((1, packed(self._resources.look_up_image(unpacked(request, 2)))))

    def _plan(self, request: bytes) -> bytes:
        block, prior, config = KINDS[_kind(request)], unpacked(request, 2), unpacked(request, 4)
        after = config and planning.planned(block, prior, config)
        paths = planning.replacing(block, prior, after) if prior and after else ()
        forcing = ((2, messages.attribute_path(path)) for path in paths)
        # The last field says what the real provider does: that it is built on the older SDK, for
        # which the engine allows defaults in a plan, and a new address after a restart.
        return message((1, packed(after)), *forcing, (5, True))

    def _apply(self, request: bytes) -> bytes:
        kind, prior, after = _kind(request), unpacked(request, 2), unpacked(request, 3)
        try:
            if after is None:
                self._resources.delete(kind, prior)
            elif prior is None:
                after = self._resources.create(kind, after)
            else:
                after = self._resources.update(kind, prior, after)
        except (Refusal, Unable) as error:
            return message((1, packed(prior)), (3, messages.error(str(error))), (4, True))
        return message((1, packed(after)), (4, True))

    def _import(self, request: bytes) -> bytes:
        state = fitted(KINDS[_kind(request)], {"id": field(request, 2).decode()})
        return message((1, message((1, field(request, 1)), (2, packed(state)))))


def _kind(request: bytes) -> str:
    if (name := field(request, 1).decode()) not in _TYPES:
        raise Unable(f"The simulator has no {name}. It has {', '.join(_TYPES)}.")
    return _TYPES[name]


def _problems(block: Block, request: bytes, config: int, diagnostics: int) -> bytes:
    found = planning.problems(block, unpacked(request, config))
    return message(*((diagnostics, messages.error(text, path)) for path, text in found))


async def _converse(connection: socket.socket) -> None:
    provider = Provider()

    async def serve(call: rpc.Call) -> None:
        method = call.path.rpartition(b"/")[2]
        if method == b"Shutdown":
            os._exit(0)
        call.answer(provider.answer(method, bytes(call.body[5:])))

    loop = asyncio.get_running_loop()
    _, server = await loop.connect_accepted_socket(lambda: rpc.Server(serve), connection)
    await server.gone.wait()


def main() -> None:
    if "TF_PLUGIN_MAGIC_COOKIE" not in os.environ or "PLUGIN_CLIENT_CERT" in os.environ:
        sys.exit(
            "This is the provider of the Yandex Cloud simulator. Terraform or OpenTofu starts it,"
            " and needs TF_DISABLE_PLUGIN_TLS=1 for that."
        )
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the engine decides what Ctrl+C means
    name = f"planlab-provider-{os.urandom(8).hex()}"
    with socket.create_server(f"\0{name}", family=socket.AF_UNIX) as listener:
        listener.settimeout(_PATIENCE)
        os.write(1, f"1|5|unix|@{name}|grpc|\n".encode())
        connection, _ = listener.accept()
    asyncio.run(_converse(connection))
