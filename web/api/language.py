"""Which languages a request asks for: the one chosen on the page, then the browser's."""

import re

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from web.languages import preferred

COOKIE = "planlab_language"
_RANGE = re.compile(r"\s*([a-z]{2,3}(?:-\w{2,8}){0,3})\s*(?:;\s*q\s*=\s*([01](?:\.\d{0,3})?))?\s*")
_MOST = 16


class Language:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        asked = f"{request.cookies.get(COOKIE, '')},{request.headers.get('accept-language', '')}"
        preferred.set(ranked(asked) or ("en",))
        await self._app(scope, receive, send)


def ranked(header: str) -> tuple[str, ...]:
    ranges = map(_RANGE.fullmatch, header.lower().split(",", _MOST)[:_MOST])
    weighted = [(found[1], float(found[2] or 1)) for found in ranges if found]
    return tuple(tag for tag, weight in sorted(weighted, key=lambda each: -each[1]) if weight)
