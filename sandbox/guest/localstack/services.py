"""The AWS services on offer, each started on first use."""

import functools
import threading
from typing import Any

from localstack.aws.api import CommonServiceException
from localstack.aws.skeleton import Skeleton
from localstack.aws.spec import load_service
from localstack.services import providers
from localstack.services.plugins import SERVICE_PLUGINS, Service
from plux import PluginSpec

from sandbox.guest.localstack import bucket_tags, moto_backends
from sandbox.guest.localstack.offer import FROM_LOCALSTACK, FROM_MOTO, NEEDS_DOCKER, SERVICES

_BUILT_ON_EC2 = {"autoscaling", "ecs", "elb", "elbv2", "rds"}
"""They make objects in moto's EC2, which can be saved only with LocalStack's patches."""


class Services:
    def __init__(self) -> None:
        self.started: dict[str, Any] = {}
        # One lock for all: providers import and patch each other's modules.
        self._starting = threading.RLock()

    def states(self) -> dict[str, str]:
        return {name: "running" if name in self.started else "available" for name in SERVICES}

    def start(self, name: str) -> Any:
        if name not in self.started:
            with self._starting:
                if name not in self.started:
                    if name in _BUILT_ON_EC2:
                        self.start("ec2")
                    self.started[name] = _start(name)
        return self.started[name]

    def answer(self, chain: Any, context: Any, response: Any) -> None:
        """The last request handler."""
        name, operation = context.service.service_name, context.operation.name
        if name not in SERVICES:
            raise _missing(f"This sandbox has no {name} service. It has: {', '.join(SERVICES)}.")
        if f"{name}.{operation}" in NEEDS_DOCKER:
            raise _missing(f"{name}.{operation} would run a container, which this sandbox cannot.")
        if name == "sqs" and "QueueUrl" in getattr(context.operation.input_shape, "members", ()):
            # The query protocol lets the address name the queue.
            url = context.service_request.get("QueueUrl") or context.request.base_url
            context.service_request["QueueUrl"] = url
        skeleton = self.start(name).skeleton
        with moto_backends.serving(context):
            response.update_from(skeleton.invoke(context))


def _start(name: str) -> Any:
    if name in FROM_LOCALSTACK:
        specs = (spec for spec in vars(providers).values() if isinstance(spec, PluginSpec))
        service = next(spec for spec in specs if spec.name == f"{name}:default").factory().load()
    else:
        service = Service(name, skeleton=Skeleton(load_service(name), {}))
        service.is_enabled = lambda: True
    table = service.skeleton.dispatch_table
    fallback = moto_backends.answer if name in FROM_MOTO else None
    for operation in service.skeleton.service.operation_names:
        table[operation] = functools.partial(_dispatch, table.get(operation, fallback))
    SERVICE_PLUGINS.add_service(service)
    SERVICE_PLUGINS.require(name)
    moto_backends.start(name)
    return service


def _dispatch(handler: Any, context: Any, parameters: Any) -> Any:
    # LocalStack's own answer to a missing operation asks its vendor's server what to say.
    try:
        if handler:
            return handler(context, parameters)
    except NotImplementedError:
        pass
    call = f"{context.service.service_name}.{context.operation.name}"
    if call in bucket_tags.CALLS:
        return bucket_tags.answer(context, parameters)
    raise _missing(f"This sandbox's emulator does not implement {call}.")


def _missing(message: str) -> Any:
    return CommonServiceException("NotImplemented", message, status_code=501)
