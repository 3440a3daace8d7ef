"""What a route is handed: the server's parts, and the attempt that the caller's token opens."""

from typing import Annotated

from fastapi import Depends, HTTPException
from starlette.requests import HTTPConnection

from web.accounts.records import Account, holder
from web.attempts.registry import Registry
from web.catalogue import Catalogue
from web.classes.lessons import is_public, sight
from web.classes.records import Member, memberships
from web.errors import NotFound
from web.languages import _
from web.store import attempts
from web.store.attempts import Attempt
from web.tokens import hashed

COOKIE = "planlab"
SESSION_COOKIE = "planlab_staff"


async def _registry(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state.registry
    return registry


def _secret(connection: HTTPConnection, cookie: str) -> str | None:
    scheme, _space, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.cookies.get(cookie)


async def _token(connection: HTTPConnection) -> str | None:
    return _secret(connection, COOKIE)


async def _credential(connection: HTTPConnection) -> str | None:
    return _secret(connection, SESSION_COOKIE)


Attempts = Annotated[Registry, Depends(_registry)]
Token = Annotated[str | None, Depends(_token)]
Credential = Annotated[str | None, Depends(_credential)]
"""A session or an API token, of an account."""


async def _caller(secret: Credential, registry: Attempts) -> Account | None:
    return await registry.site.database.read(holder, secret) if secret else None


async def _memberships(token: Token, registry: Attempts) -> list[Member]:
    return await registry.site.database.read(memberships, hashed(token)) if token else []


Caller = Annotated[Account | None, Depends(_caller)]
Memberships = Annotated[list[Member], Depends(_memberships)]


async def _catalogue(
    connection: HTTPConnection, account: Caller, members: Memberships, registry: Attempts
) -> Catalogue:
    catalogue: Catalogue = connection.app.state.catalogue
    if not account and not members:
        return catalogue.seen(is_public)
    return catalogue.seen(await registry.site.database.read(sight, account, members))


Lessons = Annotated[Catalogue, Depends(_catalogue)]
"""Only those that the caller may see."""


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
