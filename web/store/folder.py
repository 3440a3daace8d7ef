"""The data folder: private to the server's user, and held by one server at a time."""

import contextlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from web.errors import CannotServe


@dataclass(frozen=True)
class DataFolder:
    database: Path
    lti_key: Path
    secret: str = field(repr=False)
    """Names this installation's sandboxes, and opens them."""


@contextlib.contextmanager
def hold_folder(path: Path) -> Iterator[DataFolder]:
    database = database_in(path)
    path = database.parent
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(path / "server.lock", timeout=0, mode=0o600))
            folder = DataFolder(database, path / "lti-key.pem", _secret(path / "secret"))
        except Timeout:
            raise CannotServe(
                f"Another planlab server is using {path}. Stop it, or choose another --data."
            ) from None
        except OSError as error:
            raise _unusable(path, error) from None
        yield folder


def database_in(path: Path) -> Path:
    """The store's file, which a command may open beside the server."""
    path = path.expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The folder may be one that others share, such as a mounted volume. SQLite gives its side
        # files the mode of this one.
        (database := path / "planlab.db").touch(mode=0o600)
        with contextlib.suppress(PermissionError):
            path.chmod(0o700)
    except OSError as error:
        raise _unusable(path, error) from None
    return database


def _unusable(path: Path, error: OSError) -> CannotServe:
    return CannotServe(
        f"The data folder {path} cannot be used: {error.strerror}. Choose another --data."
    )


def _secret(path: Path) -> str:
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_hex(32))
    return path.read_text().strip()
