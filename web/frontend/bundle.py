"""Builds and checks the page with a pinned Node, so that none has to be installed.

It also runs while the package is being built, where planlab's dependencies are not installed.
"""

import contextlib
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

FRONTEND = Path(__file__).resolve().parent
ROOT = FRONTEND.parent.parent
STATIC = FRONTEND.parent / "static"
NODE_LOCK = ROOT / "sandbox/toolchain/locks/node.txt"


class BuildFailed(Exception):
    pass


def build() -> None:
    """Bring web/static/ up to date with the sources."""
    patterns = "*.json", "build.mjs", "locales/*", "src/**/*"
    sources = [path for pattern in patterns for path in FRONTEND.glob(pattern)]
    with _if_stale(STATIC, sources) as stale:
        if stale:
            _say("Building the page")
            run("build")


def run(script: str) -> None:
    """Run one of package.json's scripts."""
    node = _node()
    with _if_stale(FRONTEND / "node_modules", [FRONTEND / "package-lock.json"]) as stale:
        if stale:
            _say("Installing the page's npm packages")
            # Without the flag, NODE_ENV=production would leave out the bundler.
            _npm(node, "ci", "--include=dev", "--loglevel=error")
    _npm(node, "run", "--silent", script)


def _node() -> Path:
    cache = os.environ.get("PLANLAB_CACHE") or (
        Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "planlab"
    )
    folder = Path(cache).expanduser().resolve() / "node" / _digest([NODE_LOCK])[:16]
    with _if_stale(folder, [NODE_LOCK]) as stale:
        if stale:
            _say("Fetching Node from conda-forge")
            shutil.rmtree(folder, ignore_errors=True)
            # A process of its own, as py-rattler can crash the interpreter at exit.
            install = [sys.executable, "-m", "sandbox.toolchain.conda", str(NODE_LOCK), str(folder)]
            if subprocess.run(install, cwd=ROOT, stdout=sys.stderr).returncode:
                raise BuildFailed("Node could not be fetched from conda-forge. See above for why.")
    return folder


def _npm(node: Path, *arguments: str) -> None:
    env = os.environ | {"PATH": f"{node / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}"}
    command = [str(node / "bin/npm"), *arguments]
    if subprocess.run(command, cwd=FRONTEND, env=env, stdout=sys.stderr).returncode:
        raise BuildFailed(f"`npm {' '.join(arguments)}` failed in {FRONTEND}. See above for why.")


@contextlib.contextmanager
def _if_stale(folder: Path, sources: Iterable[Path]) -> Iterator[bool]:
    """Whether `folder` has to be made from `sources`, by one process at a time.

    The stamp is written last, so work that was interrupted is done again.
    """
    stamp, digest = folder / ".stamp", _digest(sources)

    def stale() -> bool:
        return not stamp.exists() or stamp.read_text() != digest

    if not stale():
        yield False
        return
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = os.open(folder.parent, os.O_RDONLY)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if still := stale():
            stamp.unlink(missing_ok=True)
        yield still
        stamp.write_text(digest)
    finally:
        os.close(lock)


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths)):
        digest.update(bytes(path.relative_to(ROOT)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _say(text: str) -> None:
    print(f"{text}...", file=sys.stderr, flush=True)
