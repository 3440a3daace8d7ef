"""Hands operations to moto, and keeps it from loading data that nobody asks for."""

import contextlib
import json
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

_WITHOUT_MOTO = {"apigateway", "cloudwatch", "kms", "s3", "s3control", "sns", "sqs"}
_operation: ContextVar[str] = ContextVar("operation")


def start(service: str) -> None:
    if service == "events":
        from moto.events.models import Rule

        # moto would deliver to its own queues, not LocalStack's, and fails on most targets.
        # That would fail every service that announces a change, such as SSM.
        Rule.send_to_targets = lambda *args, **kwargs: None
    if service not in _WITHOUT_MOTO:
        from localstack.services.moto import get_moto_routing_table

        get_moto_routing_table(service)


def answer(context: Any, parameters: Any) -> Any:
    from localstack.services.moto import call_moto

    return call_moto(context)


@contextlib.contextmanager
def serving(context: Any) -> Iterator[None]:
    if context.service.service_name == "iam":
        _load_managed_policies(context)
    token = _operation.set(context.operation.name)
    try:
        yield
    finally:
        _operation.reset(token)


def patch() -> None:
    """Call before any of moto's services is imported."""
    from localstack.aws.patches import patch_moto_instance_tracker_meta
    from moto.core.responses import BaseResponse

    patch_moto_instance_tracker_meta()
    # moto parses the request anew. Left to itself it could be led to run another operation than
    # the one that was logged and admitted.
    BaseResponse._get_action = lambda _: _operation.get()


def _load_managed_policies(context: Any) -> None:
    """Add AWS's own policies as they are named: all of them are 4 MB in every snapshot."""
    parameters = context.service_request
    everything = context.operation.name == "ListPolicies" and parameters.get("Scope") != "Local"
    arn = parameters.get("PolicyArn") or parameters.get("PermissionsBoundary") or ""
    if not everything and ":iam::aws:policy/" not in arn:
        return

    from moto.iam.models import AWSManagedPolicy, aws_managed_policies_data, iam_backends

    backend = iam_backends[context.account_id]["global"]
    if arn in backend.managed_policies:
        return
    for name, data in json.loads(aws_managed_policies_data).items():
        if everything or arn.endswith(f"/{name}"):
            policy = AWSManagedPolicy.from_data(name, backend.account_id, backend.region_name, data)
            if backend.managed_policies.setdefault(policy.arn, policy) is policy:
                backend.aws_managed_policies.append(policy)
