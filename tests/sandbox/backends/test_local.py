"""The local backend, for a user who is not root."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sandbox.backends.cgroups import Cgroups, NoCgroups
from sandbox.fleet import new_id
from sandbox.options import FleetOptions
from sandbox.toolchain.selection import Toolchain
from tests.conftest import missing
from tests.sandbox.containers import SMALL
from tests.sandbox.host import borrow_cache

USER = 61234
REPOSITORY = Path(__file__).parents[3]

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")


@pytest.fixture
async def cache(fleet, tmp_path):
    await fleet.prepare(SMALL)
    folder = borrow_cache(tmp_path / "cache")
    for path in (folder, folder / "layers"):
        shutil.chown(path, USER)
    return folder


def visit(cache, doors=()):
    """Python and the toolchain may lie under root's home, so the user gets a view of their own."""
    real = FleetOptions().cache
    needed = [Path(sys.base_prefix), Path(sys.prefix), REPOSITORY, real / "layers", cache]
    shut = {folder for path in needed for folder in path.parents if not folder.stat().st_mode & 1}
    command = ["sh", "-ec", 'for door in $DOORS; do echo 0 >"$door"; done; exec "$@"', "-"]
    command += [Toolchain(real).base.path / "usr/bin/bwrap", "--dev-bind", "/", "/"]
    command += [word for folder in sorted(shut) for word in ("--tmpfs", folder)]
    command += [word for path in needed for word in ("--dir", path, "--bind", path, path)]
    command += ["setpriv", f"--reuid={USER}", f"--regid={USER}", "--clear-groups"]
    command += [sys.executable, "-B", "-m", "tests.sandbox.backends.visit", cache]
    env = {"PATH": os.defpath, "HOME": str(cache), "DOORS": " ".join(map(str, doors))}
    done = subprocess.run(command, cwd=REPOSITORY, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert (seen["uids"], seen["commands"], seen["left"]) == ([USER], 1, [])
    assert "Terraform v1.9.8" in seen["engine"]
    return seen


def test_an_ordinary_user_gets_sandboxes_and_is_told_why_limits_are_off(cache):
    assert "may not create cgroups" in visit(cache)["unenforced"]


@pytest.fixture
def doors():
    try:
        groups = Cgroups.find()
    except NoCgroups as reason:
        missing(str(reason))
    name = f"planlab-test-{new_id()}"
    doors = groups.create(name, 4 << 30, 2, 4096)
    for door in doors:
        for path in (door.parent, door, *door.parent.glob("cgroup.subtree_control")):
            shutil.chown(path, USER)
    yield doors
    for door in doors:
        for folder, _, _ in os.walk(door.parent, topdown=False):
            os.rmdir(folder)


def test_limits_hold_in_a_cgroup_that_was_handed_to_the_user(cache, doors):
    seen = visit(cache, doors)
    assert seen["unenforced"] is None
    assert seen["hog"] == 137
    assert "Resource temporarily unavailable" in seen["forks"]
