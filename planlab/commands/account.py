"""`planlab account`: instructors' accounts. It works while the server runs."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from planlab.console import BadUsage

if TYPE_CHECKING:
    from sqlalchemy import Connection

T = TypeVar("T")
Data = Annotated[Path | None, typer.Option(help="The server's data folder.")]

app = typer.Typer(
    help="Add instructors and set their passwords.", no_args_is_help=True, rich_markup_mode=None
)


@app.command()
def add(
    username: str,
    name: Annotated[str | None, typer.Option(help="The name that students see.")] = None,
    admin: Annotated[bool, typer.Option(help="The first account always is one.")] = False,
    data: Data = None,
) -> None:
    """Add an instructor. The password is asked for, or read from standard input."""
    from web.accounts import fields, records

    username = _valid(fields.Username, username, "user name")
    shown, hash = _valid(fields.Name, name or username, "name"), _new_password()

    def create(db: "Connection") -> records.Account:
        role: records.Role = "admin" if admin or not records.everyone(db) else "instructor"
        return records.create(db, username, shown, role, hash)

    typer.echo(f"Added {username} as an {_in_store(data, create).role}. Sign in at /teach.")


@app.command()
def password(username: str, data: Data = None) -> None:
    """Set a new password, which ends the account's sessions and revokes its API tokens."""
    from web.accounts import records

    if not (found := _in_store(data, lambda db: records.named(db, username))):
        raise BadUsage(f"There is no account '{username}'. `planlab account list` shows them.")
    id, hash = found[0].id, _new_password()
    _in_store(data, lambda db: records.set_password(db, id, hash, keep_tokens=False))
    typer.echo(f"Set the password of {found[0].username}.")


@app.command("list")
def list_accounts(data: Data = None) -> None:
    """List the accounts."""
    from web.accounts import records

    for each in _in_store(data, records.everyone):
        typer.echo(f"{each.username}\t{'disabled' if each.disabled else each.role}\t{each.name}")


def _new_password() -> str:
    import asyncio

    from web.accounts import fields, passwords

    if sys.stdin.isatty():
        typed = typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
    else:
        typed = sys.stdin.readline().rstrip("\r\n")
    return asyncio.run(passwords.hash_password(_valid(fields.Password, typed, "password")))


def _valid(kind: Any, typed: str, what: str) -> str:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter[str](kind).validate_python(typed)
    except ValidationError as invalid:
        cause = invalid.errors()[0]["msg"].removeprefix("Value error, ")
        raise BadUsage(f"That {what} cannot be used. {cause.replace('String', 'It')}.") from None


def _in_store(data: Path | None, query: Callable[["Connection"], T]) -> T:
    import asyncio

    from planlab.settings import read_settings
    from web.errors import Declined
    from web.store.database import open_database
    from web.store.folder import database_in

    async def run() -> T:
        async with open_database(database_in(read_settings(data=data).data)) as database:
            return await database.write(query)

    try:
        return asyncio.run(run())
    except Declined as declined:
        raise BadUsage(str(declined)) from None
