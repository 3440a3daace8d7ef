"""The whole cloud as bytes: resources, S3's bodies, metrics, the call log and the faults."""

import pickle
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgpack
from localstack.constants import VERSION

from sandbox.guest.localstack import s3_bodies, stores
from sandbox.guest.localstack.call_log import CallLog
from sandbox.guest.localstack.services import Services
from sandbox.guest.localstack.supervision import Supervisor
from sandbox.guest.wire import Failure

MAX_SNAPSHOT = 48 * 1024 * 1024


def take(services: Services, supervisor: Supervisor) -> bytes:
    with supervisor.paused():
        started = dict(services.started)
        bodies = []
        if "s3" in started:
            _refuse_past_limit(s3_bodies.size())
            bodies = s3_bodies.read(_storage(started["s3"]))
        metrics = (
            _metrics_file(started["cloudwatch"]).read_bytes() if "cloudwatch" in started else b""
        )
        with supervisor.lock:
            state = stores.dumps((stores.contents(), supervisor.log.after(0), supervisor.faults))
    _refuse_past_limit(len(state) + len(metrics) + sum(map(len, bodies)))
    return _pack(list(started), state, metrics, bodies)


def restore(snapshot: bytes, services: Services, supervisor: Supervisor) -> None:
    """A snapshot that cannot be read changes nothing. No bytes at all are an empty cloud."""
    snapshot = snapshot or _pack([], pickle.dumps(({}, [], [])), b"", [])
    try:
        version, names, state, metrics, bodies = msgpack.unpackb(snapshot)
        state, metrics = zlib.decompress(state), zlib.decompress(metrics)
    except (ValueError, TypeError, zlib.error) as error:
        raise Failure("refused", "This is not a snapshot of a cloud, or it is damaged.") from error
    if version != VERSION:
        raise Failure("refused", f"A snapshot of LocalStack {version} does not fit {VERSION}.")
    # Starting a service patches the classes that its objects are about to be made from.
    for name in names:
        services.start(name)
    contents, calls, faults = pickle.loads(state)
    with supervisor.paused():
        started = dict(services.started)
        for service in started.values():
            service.lifecycle_hook.on_before_state_load()
        stores.replace(contents)
        if "s3" in started:
            s3_bodies.clear(_storage(started["s3"]))
            s3_bodies.write(_storage(started["s3"]), bodies)
        if metrics:
            _metrics_file(started["cloudwatch"]).write_bytes(metrics)
        elif "cloudwatch" in started:
            started["cloudwatch"]._provider.cloudwatch_database.clear_tables()
        with supervisor.lock:
            supervisor.log, supervisor.faults = CallLog(calls), faults
        for service in started.values():
            service.lifecycle_hook.on_after_state_load()


def _pack(names: list[str], state: bytes, metrics: bytes, bodies: Sequence[object]) -> bytes:
    packed = (zlib.compress(state, 1), zlib.compress(metrics, 1))
    return msgpack.packb([VERSION, names, *packed, bodies])


def _storage(s3: Any) -> Any:
    return s3._provider._storage_backend


def _metrics_file(cloudwatch: Any) -> Path:
    return Path(cloudwatch._provider.cloudwatch_database.METRICS_DB)


def _refuse_past_limit(size: int) -> None:
    if size > MAX_SNAPSHOT:
        raise Failure(
            "no-room",
            f"The cloud holds {size / 2**20:.0f} MiB, and a snapshot at most"
            f" {MAX_SNAPSHOT // 2**20} MiB. Delete large S3 objects.",
        )
