"""Transactions, run off the event loop. A query is a plain function of a connection."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DatabaseError

from web.errors import CannotServe

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, engine: Engine, writer: ThreadPoolExecutor) -> None:
        self._engine = engine
        self._writer = writer

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await asyncio.to_thread(self._transact, query, *args, **kwargs)

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Writes take turns on one thread, in the order asked, so none waits on SQLite's lock."""
        transact = partial(self._transact, query, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._writer, transact)

    def _transact(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with self._engine.begin() as connection:
            return query(connection, *args, **kwargs)


@contextlib.asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """The SQLite database at `path`, made or migrated as needed."""
    # Parameters hold students' files, which have no place in a logged error.
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        with ThreadPoolExecutor(1, "store") as writer:
            database = Database(engine, writer)
            try:
                await database.write(_migrate)
            except CommandError as error:
                raise CannotServe(
                    f"{path} was written by a newer planlab. Upgrade, or choose another --data."
                ) from error
            except DatabaseError as error:
                raise CannotServe(f"The store {path} cannot be opened: {error.orig}.") from error
            yield database
    finally:
        engine.dispose()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # Left to itself, the driver opens no transaction for reads or for changes of the schema.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "web.store:migrations")
    command.upgrade(config, "head")
