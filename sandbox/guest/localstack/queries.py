"""The checker's read-only calls, through localstack-client."""

import functools
import threading
from collections.abc import Mapping
from typing import Any

from botocore import xform_name
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, ParamValidationError
from localstack_client.session import Session

from sandbox.guest.aws_environment import REGION
from sandbox.guest.localstack.offer import SERVICES
from sandbox.guest.localstack.operations import writes
from sandbox.guest.localstack.values import coerce, to_json
from sandbox.guest.wire import Failure

_creating = threading.Lock()


def query(
    mark: str, service: str, operation: str, parameters: Mapping[str, Any], region: str | None
) -> dict[str, Any]:
    """Returns the fields of `sandbox.cloud.Answer`."""
    call = f"{service}.{operation}"
    if service not in SERVICES:
        raise Failure("refused", f"There is no service '{service}'. Use: {', '.join(SERVICES)}.")
    try:
        with _creating:
            client = _client(mark, service, region or REGION)
    except BotoCoreError as error:
        raise Failure("refused", f"{call}: {error}") from error
    model = client.meta.service_model
    if operation not in model.operation_names:
        raise Failure("refused", f"{service} has no operation '{operation}'.")
    if writes(service, operation):
        raise Failure("refused", f"{call} writes, and a check may only read.")
    typed = coerce(parameters, model.operation_model(operation).input_shape)
    try:
        result = getattr(client, xform_name(operation))(**typed)
    except ParamValidationError as error:
        raise Failure("refused", f"{call}: {error}") from error
    except ClientError as error:
        details = error.response["Error"]
        if error.response["ResponseMetadata"]["HTTPStatusCode"] == 501:
            raise Failure("refused", f"{call}: {details.get('Message')}") from error
        return {"error": details.get("Code") or "Unknown", "message": details.get("Message") or ""}
    del result["ResponseMetadata"]
    return {"result": to_json(result)}


@functools.lru_cache(maxsize=32)
def _client(mark: str, service: str, region: str) -> Any:
    config = Config(user_agent_extra=mark, retries={"total_max_attempts": 1})
    return Session("test", "test", region_name=region).client(service, config=config)
