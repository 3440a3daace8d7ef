import os
import signal
import subprocess
import sys

import pytest

from tests.packaging.shipping import (
    ROOT,
    assert_serves_the_page,
    copy_project,
    path_without,
    served,
)
from tests.serving import until


@pytest.fixture
def old_python(tmp_path):
    """A PATH on which `python3` fails any test of its version."""
    path = path_without(tmp_path / "bin", "node", "npm", "npx", "python")
    (path / "python3").symlink_to(path / "false")
    return path


@pytest.mark.parametrize("script", ["serve", "test"])
def test_without_a_recent_python_the_fix_is_named(old_python, script):
    command = [ROOT / "scripts" / script]
    done = subprocess.run(command, env={"PATH": old_python}, capture_output=True, text=True)
    assert done.returncode == 3
    assert "needs Python 3.11 or later" in done.stderr


@pytest.mark.slow
def test_a_fresh_clone_serves_after_a_killed_run_and_beside_a_second(tmp_path, old_python):
    clone = copy_project(tmp_path / "my clone")
    (old_python / "python3.12").symlink_to(os.path.realpath(sys.executable))
    env = os.environ | {"PATH": str(old_python), "PLANLAB_BACKEND": "local"}
    machine = {"cwd": tmp_path, "env": env}
    install, serve = clone / "scripts/install", clone / "scripts/serve"

    with subprocess.Popen([serve], start_new_session=True, **machine) as killed:
        until(lambda: any(clone.glob(".venv/lib/*/site-packages/pydantic*")), timeout=600)
        os.killpg(killed.pid, signal.SIGKILL)

    with (
        subprocess.Popen([install], **machine) as second,
        served(serve, "--port", "0", "--data", "data", **machine) as server,
    ):
        assert_serves_the_page(server)
    assert second.returncode == 0
    assert (tmp_path / "data/planlab.db").exists()

    again = subprocess.run([install], capture_output=True, **machine)
    assert (again.returncode, again.stdout, again.stderr) == (0, b"", b"")
