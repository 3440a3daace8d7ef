"""Host names and paths that LocalStack would misread, and those that are no AWS call."""

import functools
import re
from typing import Any

from localstack.constants import VERSION
from localstack.http import Router
from localstack.http.dispatcher import handler_dispatcher

from sandbox.guest.aws_environment import PORT
from sandbox.guest.localstack.resolver import LOCAL_DOMAINS
from sandbox.guest.localstack.services import Services

_SUBDOMAIN = re.compile(rf"(.+?)\.({'|'.join(map(re.escape, LOCAL_DOMAINS))})(:\d+)?")
_S3_LABEL = re.compile(r"(^|\.)s3(\.[a-z]+(-[a-z]+)+-\d)?$")
_WEBSITE = re.compile(r"(.+)\.s3-website[.-].+")
_ADMIN = re.compile(r"/(_localstack|_aws|moto-api)/")


class Addresses:
    """A request handler."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def __call__(self, chain: Any, context: Any, response: Any) -> None:
        request = context.request
        host = request.headers.get("Host", "").lower()
        signature = request.headers.get("Authorization")
        if not signature and request.path in ("/_localstack/health", "/health"):
            self._health(chain, request.method)
        elif not signature and _ADMIN.match(request.path):
            _refuse(chain)
        elif website := _WEBSITE.fullmatch(host):
            _set_host(request, f"{website[1]}.s3-website.localhost.localstack.cloud")
            response.update_from(self._websites.dispatch(request))
            chain.stop()
        elif request.path.startswith("/v20180820/"):
            # S3 Control puts the account where S3 puts a bucket.
            _set_host(request, "localhost")
        elif (subdomain := _SUBDOMAIN.fullmatch(host)) and _is_bucket(subdomain[1], signature):
            _set_host(request, f"{subdomain[1]}.s3.localhost.localstack.cloud")

    def _health(self, chain: Any, method: str) -> None:
        if method in ("GET", "HEAD"):
            states = self._services.states()
            chain.respond(200, {"services": states, "edition": "community", "version": VERSION})
        else:
            _refuse(chain)

    @functools.cached_property
    def _websites(self) -> Any:
        from localstack.services.s3.website_hosting import register_website_hosting_routes

        router = Router(dispatcher=handler_dispatcher())
        register_website_hosting_routes(router)
        return router


def _is_bucket(subdomain: str, signature: str | None) -> bool:
    if _S3_LABEL.search(subdomain):
        return False
    return "/s3/aws4_request" in signature if signature else not subdomain.startswith("sqs.")


def _set_host(request: Any, host: str) -> None:
    request.host = request.headers["Host"] = request.environ["HTTP_HOST"] = f"{host}:{PORT}"


def _refuse(chain: Any) -> None:
    chain.respond(403, {"message": "LocalStack's admin endpoints are closed in this sandbox."})
