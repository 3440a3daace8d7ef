"""What a browser is handed: cookies, and links to this server."""

from typing import Annotated

from fastapi import Depends, Request, Response

from web import tokens
from web.api.access import COOKIE

COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow."""


def is_secure(request: Request) -> bool:
    """A proxy that ends TLS may not say so, but the browser does."""
    page = request.headers.get("origin") or request.headers.get("referer") or request.url.scheme
    return page.startswith("https")


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int = COOKIE_SECONDS
) -> None:
    secure = is_secure(request)
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="lax")


def visitor_of(request: Request, response: Response) -> str:
    """The browser's token, which it is given if it has none."""
    visitor = tokens.visitor_token(request.cookies.get(COOKIE))
    set_cookie(request, response, COOKIE, visitor)
    return visitor


async def _address(request: Request) -> str:
    return f"{'https' if is_secure(request) else 'http'}://{request.url.netloc}"


Address = Annotated[str, Depends(_address)]
"""This server, as the caller reaches it."""
