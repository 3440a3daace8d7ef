"""LocalStack's chain of request handlers, less its admin routes and plus planlab's supervision."""

from typing import Any

from localstack.aws import handlers
from localstack.aws.api import RequestContext
from localstack.aws.gateway import Gateway
from localstack.aws.protocol.service_router import get_service_catalog

from sandbox.guest.localstack.addresses import Addresses
from sandbox.guest.localstack.services import Services
from sandbox.guest.localstack.supervision import Supervisor


def build_gateway(services: Services, supervisor: Supervisor) -> Any:
    """The edge router is left out: its routes change resources with no AWS call to log."""
    get_service_catalog()
    return Gateway(
        context_class=RequestContext,
        request_handlers=[
            handlers.add_internal_request_params,
            Addresses(services),
            handlers.preprocess_request,
            handlers.parse_service_name,
            _require_service,
            handlers.content_decoder,
            handlers.parse_pre_signed_url_request,
            handlers.inject_auth_header_if_missing,
            handlers.add_region_from_header,
            handlers.rewrite_region,
            handlers.add_account_id,
            handlers.parse_service_request,
            supervisor.admit,
            handlers.serve_custom_service_request_handlers,
            services.answer,
        ],
        exception_handlers=[
            handlers.log_exception,
            handlers.serve_custom_exception_handlers,
            handlers.handle_service_exception,
            handlers.handle_internal_failure,
        ],
        response_handlers=[
            handlers.modify_service_response,
            handlers.parse_service_response,
            handlers.run_custom_response_handlers,
        ],
        finalizers=[supervisor.finish, handlers.run_custom_finalizers],
    )


def _require_service(chain: Any, context: Any, response: Any) -> None:
    if not context.service:
        chain.respond(404, {"message": "This is not a request to any AWS service."})
