"""One-time links that make an account, add an assistant or set a new password."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, delete, insert, select

from web.accounts import records
from web.accounts.records import Account, Role
from web.errors import Malformed, NotFound
from web.languages import _
from web.store.rows import Record, fetch
from web.store.teaching import invitations, staff
from web.tokens import hashed

Purpose = Literal["first", "instructor", "assistant", "reset"]

LIFE = timedelta(days=7)
SHORT_LIFE = timedelta(days=1)
_ROLES: dict[Purpose, Role] = {
    "first": "admin",
    "instructor": "instructor",
    "assistant": "assistant",
}


class Invitation(Record):
    purpose: Purpose
    account_id: str | None
    class_id: str | None


@dataclass(frozen=True)
class Issued:
    path: str
    expires_at: datetime


def issue(
    db: Connection, purpose: Purpose, account_id: str | None = None, class_id: str | None = None
) -> Issued:
    """A link for the first account, or for a password, takes the place of the last one."""
    secret, now = f"invitation_{secrets.token_hex(24)}", datetime.now(UTC)
    void = invitations.c.expires_at < now
    if single := purpose in ("first", "reset"):
        void |= (invitations.c.purpose == purpose) & (invitations.c.account_id == account_id)
    db.execute(delete(invitations).where(void))
    invitation = Invitation(purpose=purpose, account_id=account_id, class_id=class_id)
    expires_at = now + (SHORT_LIFE if single else LIFE)
    row = {**dict(invitation), "hash": hashed(secret), "expires_at": expires_at}
    db.execute(insert(invitations), row)
    return Issued(f"/invitation#{secret}", expires_at)


def for_first(db: Connection) -> Issued | None:
    """None once there is an account."""
    return None if records.everyone(db) else issue(db, "first")


def look(db: Connection, secret: str) -> Invitation:
    valid = (invitations.c.hash == hashed(secret)) & (invitations.c.expires_at > datetime.now(UTC))
    for invitation in fetch(db, Invitation, select(invitations).where(valid)):
        return invitation
    raise NotFound(_("This link has been used or has expired. Ask for a new one."))


def accept(
    db: Connection,
    secret: str,
    caller: Account | None,
    username: str | None,
    name: str | None,
    password_hash: str | None,
) -> Account:
    """With a user name it makes an account. Without one, the caller's gains what it offers."""
    invitation = look(db, secret)
    db.execute(delete(invitations).where(invitations.c.hash == hashed(secret)))
    if invitation.account_id:
        if not password_hash:
            raise Malformed(_("Choose a password."))
        records.set_password(db, invitation.account_id, password_hash, keep_tokens=False)
        return records.get(db, invitation.account_id)
    role = _ROLES[invitation.purpose]
    if username and password_hash:
        account = records.create(db, username, name or username, role, password_hash)
    elif caller and not username and not password_hash:
        account = records.change(db, caller.id, role if caller.role == "assistant" else None, None)
    else:
        raise Malformed(_("Choose a user name and a password, or sign in first."))
    if invitation.class_id:
        post = {"class_id": invitation.class_id, "account_id": account.id}
        if not db.execute(select(staff).filter_by(**post)).first():
            db.execute(insert(staff).values(**post, owner=False))
    return account
