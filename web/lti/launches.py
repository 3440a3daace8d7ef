"""A launch, from the login that begins it to the ticket with which the page takes it up.

A login stores nothing, since anyone can begin one: its nonce and its cookie are signatures of its
state. The platform's post brings no cookie, being cross-site, so it only earns a ticket. The page
then brings the ticket and the cookie together.
"""

import hmac
import re
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from pydantic import Field
from sqlalchemy import Connection, delete, insert, select, update

from web.accounts.signatures import Signer
from web.errors import NotAllowed, NotFound
from web.languages import _
from web.lti.claims import Claims
from web.lti.platforms import LAUNCH, Platform
from web.store.lti import launches
from web.store.rows import Record, fetch
from web.tokens import hashed

LOGIN_SECONDS = 600
LIFE = timedelta(hours=1)
"""Of a ticket: long enough for an instructor to sign in and choose."""


class Login(Record):
    """What a platform begins with. Its `target_link_uri` is never followed."""

    iss: str = Field(min_length=1, max_length=255)
    login_hint: str = Field(min_length=1, max_length=4000)
    lti_message_hint: str = Field("", max_length=8000)
    client_id: str = Field("", max_length=255)
    lti_deployment_id: str = Field("", max_length=255)


@dataclass(frozen=True)
class State:
    text: str

    @classmethod
    def new(cls, platform: Platform) -> "State":
        return cls(f"{platform.id}-{int(time.time())}-{secrets.token_hex(16)}")

    @classmethod
    def returned(cls, text: str) -> "State":
        found = re.fullmatch(r"[0-9a-f]{16}-([0-9]{1,12})-[0-9a-f]{32}", text)
        if not found or time.time() - int(found[1]) > LOGIN_SECONDS:
            raise _stale()
        return cls(text)

    @property
    def platform_id(self) -> str:
        return self.text.partition("-")[0]

    @property
    def cookie(self) -> str:
        """One for each login, so that two tabs do not undo each other."""
        return f"planlab_lti_{self.text[-12:]}"

    def nonce(self, signer: Signer) -> str:
        return signer.secret("nonce", self.text)

    def proof(self, signer: Signer) -> str:
        return signer.secret("login", self.text)


class Launch(Record):
    state: str
    platform_id: str
    claims: Claims
    reply: str | None
    """The signed answer to a request for a link."""


def authorization_url(platform: Platform, login: Login, state: State, signer: Signer) -> str:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": platform.address + LAUNCH,
        "state": state.text,
        "nonce": state.nonce(signer),
        **login.model_dump(include={"login_hint", "lti_message_hint"}, exclude_defaults=True),
    }
    return platform.auth_url + ("&" if "?" in platform.auth_url else "?") + urlencode(query)


def accept(db: Connection, state: State, claims: Claims) -> str:
    """The ticket for a verified token."""
    if not claims.role or (claims.picking and claims.role != "staff"):
        raise NotAllowed(_("Your role in this course does not allow this."))
    now = datetime.now(UTC)
    db.execute(delete(launches).where(launches.c.expires_at < now))
    if db.scalar(select(launches.c.state).filter_by(state=state.text)):
        raise _stale()
    row = {"state": state.text, "platform_id": state.platform_id, "expires_at": now + LIFE}
    said = claims.model_dump(mode="json", by_alias=True)
    db.execute(insert(launches).values(**row, claims=said))
    return _new_ticket(db, state.text)


def held(db: Connection, signer: Signer, ticket: str, cookies: Mapping[str, str]) -> Launch:
    """Only in the browser that began the login."""
    launch = _by_ticket(db, ticket)
    state = State(launch.state)
    if not hmac.compare_digest(
        cookies.get(state.cookie, "").encode(), state.proof(signer).encode()
    ):
        raise NotAllowed(
            _(
                "This launch began in another browser, or its cookie was blocked. Allow this"
                " site's cookies, then open the link in your course again."
            )
        )
    return launch


def spend(db: Connection, launch: Launch) -> None:
    db.execute(update(launches).filter_by(state=launch.state).values(ticket_hash=None, reply=None))


def leave_reply(db: Connection, launch: Launch, reply: str) -> str:
    """A new ticket, which fetches `reply` from a frame that has no cookies."""
    db.execute(update(launches).filter_by(state=launch.state).values(reply=reply))
    return _new_ticket(db, launch.state)


def take_reply(db: Connection, ticket: str) -> tuple[str, str]:
    """Where to post it, and what."""
    launch = _by_ticket(db, ticket)
    if not launch.reply or not launch.claims.picking:
        raise _stale()
    spend(db, launch)
    return launch.claims.picking.deep_link_return_url, launch.reply


def _new_ticket(db: Connection, state: str) -> str:
    ticket = f"launch_{secrets.token_hex(24)}"
    db.execute(update(launches).filter_by(state=state).values(ticket_hash=hashed(ticket)))
    return ticket


def _by_ticket(db: Connection, ticket: str) -> Launch:
    fresh = select(launches).where(launches.c.expires_at > datetime.now(UTC))
    for found in fetch(db, Launch, fresh.filter_by(ticket_hash=hashed(ticket))):
        return found
    raise _stale()


def _stale() -> NotFound:
    return NotFound(_("This launch is used up or too old. Open the link in your course again."))
