"""Reading and writing single files in the home folder."""

import contextlib
import hashlib
import os
import stat

from sandbox.guest.layout import HOME, MAX_FILE
from sandbox.guest.wire import Failure


def locate(workdir: str, path: str) -> str:
    if "\0" not in path:
        real = os.path.realpath(os.path.join(workdir, path))
        if real.startswith(f"{HOME}/"):
            return real
    raise Failure("refused", f"{path} is not inside the home folder.")


def read(path: str) -> bytes:
    """Never waits on a pipe, and never reads more than the limit."""
    with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            raise Failure("refused", f"{path} is not an ordinary file.")
        _limit(path, status.st_size)
        return file.read(status.st_size)


def require(path: str, expected: list[str] | None) -> None:
    """`expected` lists what may be at `path`: a SHA-256, `*` for anything, or "" for nothing."""
    if expected is None:
        return
    if not os.path.lexists(path):
        found = "" in expected
    elif expected == [""]:
        found = False
    else:
        found = "*" in expected or hashlib.sha256(read(path)).hexdigest() in expected
    if not found:
        raise Failure("changed", f"{path} has changed.")


def write(path: str, data: bytes, mode: int, expected: list[str] | None = None) -> None:
    """On a full disk the old content stays."""
    _limit(path, len(data))
    folder = os.path.dirname(path)
    if not os.path.isdir(folder):
        require(path, expected)  # a refused write makes no folder
    os.makedirs(folder, exist_ok=True)
    draft = os.path.join(folder, f".planlab-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            os.fchmod(file.fileno(), mode)
        require(path, expected)  # last, to leave a program the least time to write unseen
        os.replace(draft, path)
    except (OSError, Failure) as error:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        if isinstance(error, Failure):
            raise
        raise OSError(error.errno, error.strerror, path) from None


def save(path: str, data: bytes, executable: bool, expected: list[str] | None) -> None:
    """Like `write`, keeping the mode of a file that is already there."""
    mode = os.stat(path).st_mode & 0o777 if os.path.exists(path) else 0o644
    write(path, data, mode | 0o111 if executable else mode, expected)


def _limit(path: str, size: int) -> None:
    if size > MAX_FILE:
        raise Failure("no-room", f"{path} is larger than {MAX_FILE >> 20} MiB.")
