"""Installs the locked requirements and this checkout into .venv. Started by scripts/install."""

import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin/python"
UV = VENV / "bin/uv"
STAMP = VENV / "planlab-installed.json"
"""The digests of the files that were installed from. Empty while an install is under way."""

# Children inherit this, so an installer that outlives a killed script keeps the next one waiting.
LOCK = os.open(ROOT / "scripts", os.O_RDONLY)


class Failed(Exception):
    pass


def update(dev: bool) -> None:
    locks = ["requirements.txt", "requirements-build.txt", *["requirements-dev.txt"] * dev]
    wanted = {
        str(ROOT / name): hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        for name in ("pyproject.toml", *locks)
    }
    installed = _installed()
    if installed and wanted.items() <= installed.items():
        return
    if installed is None:
        _say(f"Creating {VENV}")
        venv.create(VENV, clear=True, symlinks=True)
    STAMP.write_text("")
    if not UV.exists():
        _say("Fetching the installer, uv")
        _fetch_uv()
    _say("Installing the Python packages")
    install: list[str | Path] = [UV, "pip", "install", "--python", PYTHON, "--no-deps"]
    # Where Python may write no bytecode, every start would compile them again.
    checked = "--require-hashes", "--compile-bytecode"
    _run(*install, *checked, *(f"--requirements={name}" for name in locks))
    _say("Installing planlab and building its page")
    _run(*install, "--quiet", "--no-build-isolation", "--editable", ROOT)
    STAMP.write_text(json.dumps(wanted))


def _installed() -> dict[str, str] | None:
    """None if .venv is missing, half made, moved, or its Python has gone or changed."""
    try:
        version = "import sys, sysconfig; sys.exit(sysconfig.get_path('purelib') not in sys.path)"
        subprocess.run([PYTHON, "-Ic", version], check=True, capture_output=True)
        if not STAMP.exists():
            return {}  # made by hand, and may hold packages that its owner wants
        installed: dict[str, str] = json.loads(STAMP.read_text())
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None
    return installed if str(ROOT / "pyproject.toml") in installed else None


def _fetch_uv() -> None:
    pin = re.findall(r"(?m)^uv==.*(?:\n .*)*", (ROOT / "requirements.txt").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "uv.txt").write_text(pin[0])
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--require-hashes"]
        _run(PYTHON, "-I", *_pip(Path(scratch)), "install", *options, "-r", f"{scratch}/uv.txt")


def _pip(scratch: Path) -> list[str]:
    """Debian and Ubuntu leave pip out of Python, but any user may download their package of it."""
    if _works(PYTHON, "-Im", "ensurepip", "--default-pip"):
        return ["-m", "pip"]
    wheels = "usr/share/python-wheels/pip-*.whl"
    unpack = "apt-get download python3-pip-whl && dpkg-deb --extract ./*.deb ."
    if not any(Path("/").glob(wheels)) and shutil.which("apt-get"):
        _works("sh", "-c", unpack, cwd=scratch)
    for wheel in (*Path("/").glob(wheels), *scratch.glob(wheels)):
        return [f"{wheel}/pip"]
    package = f"python3.{sys.version_info.minor}-venv"
    raise Failed(
        f"{sys.executable} came without pip. Install its `ensurepip` module, as with"
        f" `sudo apt update && sudo apt install {package}`, then run this again."
    )


def _works(*command: str | Path, cwd: Path = ROOT) -> bool:
    return not subprocess.run(command, cwd=cwd, capture_output=True, pass_fds=[LOCK]).returncode


def _run(*command: str | Path) -> None:
    done = subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, pass_fds=[LOCK]
    )
    if done.returncode:
        raise Failed(
            "Setting up failed; the cause is above. It needs free disk space and a way to PyPI,"
            " conda-forge and npm. Run this again to retry."
        )


def _say(text: str) -> None:
    print(f"{text}...", file=sys.stderr, flush=True)


def main() -> int:
    if sys.argv[1:] not in ([], ["--dev"]):
        print("Usage: scripts/install [--dev]", file=sys.stderr)
        return 2
    try:
        try:
            fcntl.flock(LOCK, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            _say("Waiting for another run to finish setting up")
            fcntl.flock(LOCK, fcntl.LOCK_EX)
        update(dev="--dev" in sys.argv)
        _run(PYTHON, ROOT / "scripts/frontend", "build")
    except (Failed, OSError) as error:
        print(error, file=sys.stderr)
        return 3
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
