"""Unpacks locked Debian packages. A lock has one `pool/path sha256` line for each."""

import functools
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from sandbox.errors import ToolchainError

_FETCH = "/usr/lib/apt/apt-helper"


def obstacle(mirror: str | None) -> str | None:
    """Why this machine cannot download Debian's packages, if it cannot."""
    if not (shutil.which(_FETCH) and shutil.which("dpkg-deb")):
        return (
            "The Docker daemon comes from Debian, and this machine lacks apt and dpkg-deb. Install"
            " them, or run planlab with compose."
        )
    if not _mirrors(mirror):
        return (
            "The Docker daemon comes from Debian, and this machine's apt knows no Debian mirror."
            " Set PLANLAB_DEBIAN_MIRROR to the address of one."
        )
    return None


def unpack(lock: str, mirror: str | None, target: Path) -> None:
    """No package's scripts are run."""
    if reason := obstacle(mirror):
        raise ToolchainError(reason)
    package = target.with_name("package.deb")
    for line in lock.splitlines():
        path, sha256 = line.split()
        _fetch(_mirrors(mirror), path, sha256, package)
        if failure := _run("dpkg-deb", "--extract", package, target):
            raise ToolchainError(f"Could not unpack {path}. Free some disk space.\n{failure}")
        package.unlink()


def _fetch(mirrors: Sequence[str], path: str, sha256: str, file: Path) -> None:
    failure = None
    for mirror in mirrors:
        address = f"{mirror.rstrip('/')}/{quote(path)}"
        if not (failure := _run(_FETCH, "download-file", address, file, f"SHA256:{sha256}")):
            return
    raise ToolchainError(
        f"Could not download {Path(path).name}. Set PLANLAB_DEBIAN_MIRROR to a Debian mirror or"
        f" snapshot that has it, then try again.\n{failure}"
    )


@functools.cache
def _mirrors(chosen: str | None) -> tuple[str, ...]:
    if chosen:
        return (chosen,)
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    known = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return tuple(dict.fromkeys(a for a in known if a.rstrip("/").endswith("/debian")))


def _run(*command: str | Path) -> str | None:
    """What a failed command said."""
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    return (done.stderr.strip()[-600:] or "It gave no reason.") if done.returncode else None
