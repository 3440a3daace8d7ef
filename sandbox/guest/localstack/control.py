"""The socket on which the cloud's agent asks what `sandbox.cloud.Cloud` offers."""

import asyncio
import contextlib
import gc
import logging
import time
from collections.abc import Mapping, Sequence
from typing import Any

from sandbox.guest import wire
from sandbox.guest.layout import LOCALSTACK_SOCKET
from sandbox.guest.localstack import snapshots
from sandbox.guest.localstack.faults import Fault
from sandbox.guest.localstack.offer import SERVICES
from sandbox.guest.localstack.queries import query
from sandbox.guest.localstack.services import Services
from sandbox.guest.localstack.supervision import Supervisor

_log = logging.getLogger(__name__)


class Control:
    """A request called `name` is answered by the method `on_name`, in a thread."""

    def __init__(self, services: Services, supervisor: Supervisor) -> None:
        self._services = services
        self._supervisor = supervisor

    def run(self, warm: Sequence[str]) -> None:
        # The AWS provider begins every command with a call to STS.
        for name in ("sts", *warm):
            try:
                if name in SERVICES:
                    self._services.start(name)
            except Exception:
                _log.exception("%s did not start", name)
        gc.freeze()
        gc.enable()
        asyncio.run(self._serve())

    def on_ready(self) -> None:
        pass

    def on_mark(self) -> str:
        self._supervisor.replay.stop()
        return self._supervisor.mark

    def on_replay(self, since: float) -> None:
        with self._supervisor.lock:
            self._supervisor.replay.play(since)

    def on_authored(self, seconds: float) -> None:
        self._supervisor.authored_until = time.time() + seconds

    def on_last_write(self) -> float:
        return self._supervisor.log.last_write

    def on_call(
        self, service: str, operation: str, parameters: Mapping[str, Any], region: str | None
    ) -> dict[str, Any]:
        return query(self._supervisor.mark, service, operation, parameters, region)

    def on_position(self) -> int:
        return self._supervisor.log.position

    def on_calls(self, after: int) -> list[dict[str, Any]]:
        with self._supervisor.lock:
            return [call._asdict() for call in self._supervisor.log.after(after)]

    def on_add_faults(self, faults: Sequence[Mapping[str, Any]]) -> None:
        self._supervisor.faults += [Fault(**fields) for fields in faults]

    def on_clear_faults(self) -> None:
        self._supervisor.faults = []

    def on_snapshot(self) -> bytes:
        return snapshots.take(self._services, self._supervisor)

    def on_restore(self, snapshot: bytes) -> None:
        snapshots.restore(snapshot, self._services, self._supervisor)

    async def _serve(self) -> None:
        server = await asyncio.start_unix_server(self._converse, LOCALSTACK_SOCKET)
        await server.serve_forever()

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(EOFError, ConnectionError):
            writer.write(await asyncio.to_thread(self._answer, await wire.receive(reader)))
            await writer.drain()

    def _answer(self, message: Mapping[str, Any]) -> bytes:
        try:
            result = getattr(self, f"on_{message['request']}")(**message["params"])
            return wire.encode({"result": result})
        except wire.Failure as failure:
            return wire.encode({"failure": failure.kind, "text": str(failure)})
        except Exception as error:
            _log.exception("a request failed")
            return wire.encode({"failure": "failed", "text": f"LocalStack failed: {error!r}"})
