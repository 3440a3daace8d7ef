"""Every failure as a status and a sentence."""

import logging
from collections.abc import Mapping

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection

from checker.steps import SetupFailed
from sandbox.errors import CloudDown, NoRoom, Refused, SandboxError, SandboxGone
from web.errors import (
    BadPath,
    Declined,
    Ended,
    Full,
    Malformed,
    NotAllowed,
    NotFound,
    NotNow,
    Outdated,
    TooFast,
)
from web.languages import _

log = logging.getLogger(__name__)

RETRY_AFTER = 30
_STATUSES = {
    BadPath: 400,
    NotAllowed: 403,
    NotFound: 404,
    NotNow: 409,
    Outdated: 412,
    NoRoom: 413,
    Malformed: 422,
    Refused: 400,
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)


def explain_failures(app: FastAPI) -> None:
    for kind in (
        ClientDisconnect,
        Declined,
        Exception,
        HTTPException,
        RequestValidationError,
        SandboxError,
        WebSocketRequestValidationError,
    ):
        app.add_exception_handler(kind, _explain)


async def _explain(connection: HTTPConnection, error: Exception) -> JSONResponse:
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return problem(status, str(error))
    match error:
        case HTTPException():
            return problem(error.status_code, error.detail, error.headers)
        case RequestValidationError() | WebSocketRequestValidationError():
            return problem(422, _malformed(error))
        case ClientDisconnect():
            return problem(400, _("The request was cut short."))
        case TooFast():
            return problem(429, str(error), {"Retry-After": str(error.seconds)})
        case Full():
            return problem(503, str(error), {"Retry-After": str(RETRY_AFTER)})
        case SandboxGone() | CloudDown():
            return problem(409, str(Ended()))
        case SetupFailed():
            log.warning("%r failed: %s", connection.url.path, error)
            return problem(
                502, _("A script of this lesson failed. Restart the step, then try again.")
            )
        case SandboxError():
            log.warning("%r failed: %s", connection.url.path, error)
            return problem(502, _("The sandbox did not do what it was asked. Try again."))
    return problem(500, _("The server failed. Its log says why."))


def _malformed(error: RequestValidationError | WebSocketRequestValidationError) -> str:
    found = error.errors()[0]
    place = ".".join(map(str, found["loc"][1:]))
    if found["type"] == "json_invalid" or not place:
        return _("The body must be a JSON object, sent with Content-Type: application/json.")
    reason = found["msg"].removeprefix("Value error, ")
    return _("{field} is not valid: {reason}.", field=repr(place), reason=reason)
