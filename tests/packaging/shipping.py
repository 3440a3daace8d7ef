"""The project as it reaches a user, and what must work wherever it is installed."""

import contextlib
import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

from tests.conftest import missing
from tests.web.student import request

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def project_files():
    """Those that are committed, and those that are about to be."""
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        missing("This is not a git checkout.")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    return [name for name in listed.split("\0") if (ROOT / name).is_file()]


def copy_project(target):
    for name in project_files():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, target / name)
    return target


def path_without(folder, *prefixes):
    """A folder to use as PATH, with the system's programs but for those that begin so."""
    folder.mkdir()
    for program in Path("/usr/bin").iterdir():
        if not program.name.startswith(prefixes):
            (folder / program.name).symlink_to(program)
    return folder


@contextlib.contextmanager
def served(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, f"The server exited with {process.wait()}."
            yield SimpleNamespace(url=address[0])
        finally:
            process.terminate()
    assert process.returncode == 0


def assert_serves_the_page(server):
    assets = re.findall(r'"(/assets/[^"]+)"', request(server, "GET", "/").text)
    assert {".js", ".css"} <= {Path(asset).suffix for asset in assets}
    for asset in assets:
        assert request(server, "GET", asset).raise_for_status().content
    lessons = request(server, "GET", "/api/v1/lessons").json()
    assert "update-in-place" in [lesson["id"] for lesson in lessons]
