"""The bodies of the routes for accounts."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from web.accounts.fields import MAX_PASSWORD, Name, Password, Username
from web.accounts.records import Role
from web.api.schemas import Schema


class AccountView(Schema):
    id: str
    username: str
    name: str
    role: Role
    disabled: bool


class Session(Schema):
    account: AccountView | None
    practice: bool
    """Whether lessons can be practised without an account or a class."""


class SignIn(Schema):
    username: str = Field(max_length=200)
    password: str = Field(max_length=MAX_PASSWORD)


class NewPassword(Schema):
    current: str = Field(max_length=MAX_PASSWORD)
    password: Password


class AccountChange(Schema):
    role: Role | None = None
    disabled: bool | None = None


class NewToken(Schema):
    label: Name


class TokenView(Schema):
    id: str
    label: str
    created_at: datetime


class CreatedToken(TokenView):
    token: str
    """Shown this once."""


class Secret(Schema):
    secret: str = Field(max_length=200)
    """What follows the `#` of a link."""


class Link(Schema):
    url: str
    expires_at: datetime | None = None


class InvitationView(Schema):
    purpose: Literal["first", "instructor", "assistant", "reset"]
    username: str | None
    """Whose password a `reset` sets."""
    class_title: str | None
    """What an `assistant` is invited to."""


class Acceptance(Secret):
    """A `reset` needs the password alone. One who is signed in accepts others with no field."""

    username: Username | None = None
    name: Name | None = None
    password: Password | None = None
