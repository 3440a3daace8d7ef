"""What every request passes first: its Host, its origin and its size. Also the safety headers."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from checker.grading.limits import ARCHIVE_BYTES, MIB
from checker.grading.roster import MAX_BYTES
from sandbox.guest.layout import MAX_FILE
from web.api.problems import problem
from web.languages import _
from web.lti.platforms import LAUNCH, LOGIN
from web.options import ServerOptions
from web.uploads import unpacking

MAX_JSON = 64 * 1024

_FILES = {
    r"attempts/[^/]+/files/(?s:.*)": MAX_FILE,
    r"classes/[^/]+/roster": MAX_BYTES,
    r"me/classes/[^/]+/assignments/[^/]+/(hand-ins|dry-runs)": ARCHIVE_BYTES,
    r"classes/[^/]+/assignments/[^/]+/downloads|grading-jobs": 2048 * MIB,
    r"uploads(/[^/]+)?": unpacking.MAX_BYTES,
}
"""The routes that take files, and how many bytes."""
_FROM_PLATFORMS = (LOGIN, LAUNCH)
"""Another site's page must post to these, and neither acts on a cookie."""
_PORT = re.compile(r":\d*$")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self';"
    " img-src 'self' data:; font-src 'self' data:; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, options: ServerOptions) -> None:
        self._app = app
        self._public = options.public_hosts
        self._names = {"localhost", options.host.lower(), *map(_name, self._public)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        changes = scope["type"] == "websocket" or scope["method"] not in ("GET", "HEAD")
        if not self._knows(_name(host)):
            detail = f"This server is not known as {host!r}. Add the name to PLANLAB_PUBLIC_HOST."
            await problem(400, detail)(scope, receive, send_safely)
        elif (
            changes and scope["path"] not in _FROM_PLATFORMS and not self._same_site(headers, host)
        ):
            detail = _("This request came from another site's page, and was refused.")
            await problem(403, detail)(scope, receive, send_safely)
        else:
            await self._app(scope, _limited(scope, receive), send_safely)

    def _knows(self, name: str) -> bool:
        """DNS rebinding needs a name that its author controls, which no address is."""
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name in self._names
        return True

    def _same_site(self, headers: Headers, host: str) -> bool:
        """Browsers always send one of these headers. Other clients need neither."""
        if "sec-fetch-site" in headers and headers["sec-fetch-site"] not in ("same-origin", "none"):
            return False
        if "origin" not in headers:
            return True
        return headers["origin"].lower().partition("://")[2] in (host, *self._public)


def _name(host: str) -> str:
    return _PORT.sub("", host).strip("[]").removesuffix(".")


def _limited(scope: Scope, receive: Receive) -> Receive:
    if scope["type"] != "http":
        return receive
    sizes = (n for path, n in _FILES.items() if re.fullmatch(f"/api/v1/({path})", scope["path"]))
    if limit := next(sizes, 0):
        detail = _("A file may be {size} MiB at most.", size=limit // MIB)
    else:
        limit, detail = (
            MAX_JSON,
            _("A request's body may be {size} KiB at most.", size=MAX_JSON // 1024),
        )
    declared, received = int(Headers(scope=scope).get("content-length", 0)), 0

    async def receive_within_limit() -> Message:
        nonlocal received
        if declared <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, detail)

    return receive_within_limit
