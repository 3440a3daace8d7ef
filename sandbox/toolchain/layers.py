"""A layer is a read-only folder of the toolchain, built once and named for its inputs."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from sandbox.errors import ToolchainError

Report = Callable[[str], None]

EPOCH = 1_700_000_000
"""Every file's time, so that caches keyed by times hold on every backend."""


@dataclass(frozen=True)
class Layer:
    title: str
    path: Path
    """Exists only once the layer is whole."""
    mount: str
    """Where sandboxes see it."""
    fill: Callable[[Path], None] = field(compare=False)
    """Makes the content at the path given, which does not exist yet."""

    def build(self, report: Report) -> None:
        """Safe to interrupt, and to call from several processes at once."""
        if self.path.exists():
            return
        scratch = self.path.with_name(f".{self.path.name}.partial")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f".{self.path.name}.lock")):
                if self.path.exists():
                    return
                report(f"Setting up {self.title}")
                shutil.rmtree(scratch, ignore_errors=True)
                # Named for this process: a child of a killed build may still be writing beside it.
                content = scratch / str(os.getpid()) / "content"
                content.parent.mkdir(parents=True)
                try:
                    self.fill(content)
                    _settle(content)
                    content.rename(self.path)
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)
        except OSError as error:
            raise ToolchainError(
                f"Could not set up {self.title}: {error}. Make room there, or point PLANLAB_CACHE"
                " at a folder that you can write to."
            ) from error


def digest(*parts: str | bytes) -> str:
    summed = hashlib.sha256()
    for part in parts:
        summed.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return summed.hexdigest()[:16]


def install_conda(lock: str, target: Path, prefix: str) -> None:
    """In a child process, because py-rattler can crash the interpreter that used it."""
    path = target.with_name(f"{target.name}.lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lock)
    download([sys.executable, "-P", Path(__file__).with_name("conda.py"), path, target, prefix])
    path.unlink()


def download(command: list[str | Path]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n    ")[2][-600:]
        raise ToolchainError(
            "A download for the toolchain failed. Check that this machine reaches conda-forge and"
            f" PyPI and has free disk space, then try again.\n{cause}"
        )


def compile_python(python: Path, folder: Path, mount: str) -> None:
    """A sandbox cannot write bytecode. Files that do not compile are templates, never imported."""
    options = ["-qq", "-f", "-j0", "--invalidation-mode", "unchecked-hash", "-d", mount]
    command: list[str | Path] = [python, "-IB", "-m", "compileall", *options, folder]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        raise ToolchainError(f"Compiling {mount} was cut short. Try again.\n{done.stderr[-600:]}")


def prune(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _settle(content: Path) -> None:
    """Readable by the sandbox's user whatever the umask was, and writable by the owner alone."""
    for path in [content, *content.rglob("*")]:
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
        os.utime(path, (EPOCH, EPOCH), follow_symlinks=False)
