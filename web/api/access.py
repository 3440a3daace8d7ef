"""What a route is handed: the server's parts, and the attempt that the caller's token opens."""

from typing import Annotated

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from web.attempts.registry import Registry
from web.catalogue import Catalogue
from web.errors import NotFound
from web.languages import _
from web.store import attempts
from web.store.attempts import Attempt
from web.tokens import hashed

COOKIE = "planlab"


async def _registry(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state.registry
    return registry


async def _catalogue(connection: HTTPConnection) -> Catalogue:
    catalogue: Catalogue = connection.app.state.catalogue
    return catalogue


async def _token(connection: HTTPConnection) -> str | None:
    scheme, _space, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE)


Attempts = Annotated[Registry, Depends(_registry)]
Lessons = Annotated[Catalogue, Depends(_catalogue)]
Token = Annotated[str | None, Depends(_token)]


async def _own(id: str, token: Token, registry: Attempts) -> Attempt:
    if not token:
        raise HTTPException(
            401,
            _("This attempt opens only with its token, or in the browser that started it."),
            {"WWW-Authenticate": "Bearer"},
        )
    if found := await registry.site.database.read(attempts.opened_by, hashed(token), id):
        return found[0]
    raise NotFound(_("There is no such attempt, or it belongs to someone else."))


Own = Annotated[Attempt, Depends(_own)]
