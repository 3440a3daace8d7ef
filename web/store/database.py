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
    def __init__(self, durable: Engine, hasty: Engine, writer: ThreadPoolExecutor) -> None:
        self._reading = hasty
        self._durable = durable.execution_options(writing=True)
        self._hasty = hasty.execution_options(writing=True)
        self._writer = writer

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await asyncio.to_thread(_transact, self._reading, query, *args, **kwargs)

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Writes take turns on one thread, in the order asked, so none waits on SQLite's lock."""
        transact = partial(_transact, self._durable, query, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._writer, transact)

    async def jot(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A write that outlives a killed server, but reaches the disk only with a later one."""
        transact = partial(_transact, self._hasty, query, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._writer, transact)


def _transact(
    engine: Engine,
    query: Callable[Concatenate[Connection, P], T],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    with engine.begin() as connection:
        return query(connection, *args, **kwargs)


@contextlib.asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """The SQLite database at `path`, made or migrated as needed."""
    durable, hasty = _engine(path, "FULL"), _engine(path, "NORMAL")
    try:
        with ThreadPoolExecutor(1, "store") as writer:
            database = Database(durable, hasty, writer)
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
        durable.dispose()
        hasty.dispose()


def _engine(path: Path, synchronous: str) -> Engine:
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        # Left to itself, the driver opens no transaction for reads or for changes of the schema.
        connection.isolation_level = None
        for pragma in ("journal_mode = WAL", f"synchronous = {synchronous}", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    # Parameters hold students' files, which have no place in a logged error.
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", configure)
    event.listen(engine, "begin", _begin)
    return engine


def _begin(connection: Connection) -> None:
    """A writer that began by reading would fail, not wait, if a command had written meanwhile."""
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "web.store:migrations")
    command.upgrade(config, "head")
