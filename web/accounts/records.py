"""Accounts, and the sessions and API tokens that stand for them."""

import secrets
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from web.errors import NotFound, NotNow
from web.languages import _
from web.store.rows import Record, fetch, new_id
from web.store.teaching import accounts, credentials, invitations
from web.tokens import hashed

Role = Literal["admin", "instructor", "assistant"]
"""An admin is an instructor who also keeps the accounts. An assistant makes no classes."""
Kind = Literal["session", "token"]

SESSION = timedelta(days=14)
MAX_TOKENS = 100

_BY_CREDENTIAL = (
    select(accounts)
    .join(credentials)
    .where(
        credentials.c.hash == bindparam("hash"),
        credentials.c.expires_at.is_(None) | (credentials.c.expires_at > bindparam("now")),
        ~accounts.c.disabled,
    )
)


class Account(Record):
    id: str
    username: str
    name: str
    role: Role
    disabled: bool


class Credential(Record):
    id: str
    label: str
    created_at: datetime


def everyone(db: Connection) -> list[Account]:
    return fetch(db, Account, select(accounts).order_by(accounts.c.username))


def get(db: Connection, id: str) -> Account:
    for account in fetch(db, Account, select(accounts).where(accounts.c.id == id)):
        return account
    raise NotFound(_("There is no such account."))


def named(db: Connection, username: str) -> tuple[Account, str] | None:
    """With its password's hash."""
    query = select(accounts).where(accounts.c.username == username.strip().casefold())
    row = db.execute(query).mappings().first()
    return (Account.model_validate(row), row["password_hash"]) if row else None


def create(db: Connection, username: str, name: str, role: Role, password_hash: str) -> Account:
    if named(db, username):
        raise NotNow(_("The user name {name} is taken. Choose another.", name=username))
    account = Account(id=new_id(), username=username, name=name, role=role, disabled=False)
    row = {**dict(account), "password_hash": password_hash, "created_at": datetime.now(UTC)}
    db.execute(insert(accounts), row)
    db.execute(delete(invitations).where(invitations.c.purpose == "first"))
    return account


def change(db: Connection, id: str, role: Role | None, disabled: bool | None) -> Account:
    was = get(db, id)
    values = {"role": role or was.role, "disabled": was.disabled if disabled is None else disabled}
    db.execute(update(accounts).where(accounts.c.id == id).values(values))
    if not any(each.role == "admin" and not each.disabled for each in everyone(db)):
        raise NotNow(_("The server needs an admin. Make another account an admin first."))
    return get(db, id)


def set_password(db: Connection, id: str, password_hash: str, *, keep_tokens: bool) -> None:
    """Whoever knew the old password is signed out, and links to reset it stop working."""
    db.execute(update(accounts).where(accounts.c.id == id).values(password_hash=password_hash))
    ended = delete(credentials).where(credentials.c.account_id == id)
    db.execute(ended.where(credentials.c.kind == "session") if keep_tokens else ended)
    db.execute(delete(invitations).where(invitations.c.account_id == id))


def holder(db: Connection, secret: str) -> Account | None:
    found = fetch(db, Account, _BY_CREDENTIAL, hash=hashed(secret), now=datetime.now(UTC))
    return found[0] if found else None


def issue(db: Connection, account_id: str, kind: Kind, label: str = "") -> tuple[Credential, str]:
    """With its secret, which is not stored."""
    now, secret = datetime.now(UTC), f"{kind}_{secrets.token_hex(24)}"
    if kind == "token" and len(tokens_of(db, account_id)) >= MAX_TOKENS:
        raise NotNow(_("An account may have {limit} tokens. Revoke one first.", limit=MAX_TOKENS))
    db.execute(delete(credentials).where(credentials.c.expires_at < now))
    made = Credential(id=new_id(), label=label, created_at=now)
    expires_at = now + SESSION if kind == "session" else None
    row = {"hash": hashed(secret), "account_id": account_id, "kind": kind, "expires_at": expires_at}
    db.execute(insert(credentials), dict(made) | row)
    return made, secret


def tokens_of(db: Connection, account_id: str) -> list[Credential]:
    own = (credentials.c.account_id == account_id) & (credentials.c.kind == "token")
    return fetch(db, Credential, select(credentials).where(own).order_by(credentials.c.created_at))


def revoke(db: Connection, account_id: str, id: str) -> None:
    own = (credentials.c.account_id == account_id) & (credentials.c.id == id)
    if not db.execute(delete(credentials).where(own)).rowcount:
        raise NotFound(_("There is no such token."))


def sign_out(db: Connection, secret: str) -> None:
    db.execute(delete(credentials).where(credentials.c.hash == hashed(secret)))
