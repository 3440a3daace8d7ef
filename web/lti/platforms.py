"""The platforms that an admin has registered."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, StringConstraints
from sqlalchemy import Connection, delete, insert, select, update

from web.accounts.fields import Name
from web.errors import NotFound, NotNow
from web.languages import _
from web.store.lti import platforms
from web.store.rows import Record, fetch, new_id

LOGIN, LAUNCH, KEYS = "/lti/login", "/lti/launch", "/lti/keys"

# The host goes into a Content-Security-Policy, so it is held to plain characters.
_ENDPOINT = re.compile(
    r"(https://[a-z0-9._-]+|http://(localhost|127\.0\.0\.1))(:\d{1,5})?([/?][^\s#]*)?", re.I | re.A
)


def _endpoint(url: str) -> str:
    if not _ENDPOINT.fullmatch(url := url.strip()):
        raise ValueError(_("It must be a whole address that begins with https://"))
    return url


Endpoint = Annotated[str, Field(max_length=4000), AfterValidator(_endpoint)]
Identifier = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=255)]


class Registration(Record):
    name: Name
    issuer: Identifier
    client_id: Identifier
    deployments: list[Identifier] = Field(max_length=200)
    """May be empty at first: a platform names them only once the tool is installed."""
    auth_url: Endpoint
    token_url: Endpoint
    keys_url: Endpoint
    audience: Annotated[str, StringConstraints(strip_whitespace=True, max_length=255)] = ""
    """Of a request for an access token, if that is not `token_url`."""


class Platform(Registration):
    id: str
    address: str
    """This server, as the platform was told of it."""


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def every(db: Connection) -> list[Platform]:
    return fetch(db, Platform, select(platforms).order_by(platforms.c.name))


def by_id(db: Connection, id: str) -> Platform:
    for found in fetch(db, Platform, select(platforms).filter_by(id=id)):
        return found
    raise NotFound(_("There is no such platform."))


def calling(db: Connection, issuer: str, client_id: str, deployment_id: str) -> Platform:
    """A login need name only its issuer, which several registrations may share."""
    same = fetch(db, Platform, select(platforms).filter_by(issuer=issuer))
    found = [each for each in same if client_id in ("", each.client_id)]
    if len(found) > 1:
        found = [each for each in found if deployment_id in each.deployments]
    if len(found) != 1:
        raise NotFound(
            _(
                "No platform is registered here with the issuer {issuer} and the client ID"
                " {client}. Tell whoever runs this server.",
                issuer=repr(issuer),
                client=repr(client_id),
            )
        )
    return found[0]


def save(db: Connection, given: Registration, address: str, id: str | None = None) -> Platform:
    same = select(platforms.c.id).filter_by(issuer=given.issuer, client_id=given.client_id)
    if db.scalar(same) not in (None, id):
        raise NotNow(_("A platform with this issuer and client ID is registered already."))
    row = given.model_dump() | {"address": address}
    if id:
        db.execute(update(platforms).filter_by(id=id).values(row))
    else:
        db.execute(insert(platforms).values(id=(id := new_id()), **row))
    return by_id(db, id)


def remove(db: Connection, id: str) -> None:
    """Its courses are unlinked. Classes, members and scores stay."""
    db.execute(delete(platforms).filter_by(id=by_id(db, id).id))
