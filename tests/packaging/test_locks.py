import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.packaging.shipping import ROOT, project_files

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
WANTED = {
    "requirements.txt": PROJECT["project"]["dependencies"],
    "requirements-build.txt": PROJECT["build-system"]["requires"],
    "requirements-dev.txt": PROJECT["dependency-groups"]["dev"],
}


def entries(lock):
    return (ROOT / lock).read_text().replace("\\\n", "").splitlines()


def pins(lock):
    found = {}
    for entry in entries(lock):
        name, version = entry.split()[0].split("==")
        found.setdefault(name, set()).add(version)
    return found


@pytest.mark.parametrize("lock", WANTED)
def test_a_lock_covers_what_pyproject_asks_for(lock):
    pinned = pins(lock)
    for wanted in map(Requirement, WANTED[lock]):
        versions = pinned.get(canonicalize_name(wanted.name))
        fix = f"{wanted}: run `.venv/bin/python scripts/lock {Path(lock).stem}`"
        assert versions, fix
        assert all(version in wanted.specifier for version in versions), fix


@pytest.mark.parametrize("lock", WANTED)
def test_every_package_is_pinned_by_hash(lock):
    assert [entry for entry in entries(lock) if "--hash=sha256:" not in entry] == []


def test_the_locks_agree_so_that_they_fit_one_environment():
    first = {}
    for lock in WANTED:
        for name, versions in pins(lock).items():
            assert first.setdefault(name, versions) == versions, f"{name} in {lock}"


def test_no_lock_says_where_to_fetch_from():
    pattern = r"requirements.*\.txt|.*/locks/.*|.*/package-lock\.json|.*\.npmrc"
    locks = [name for name in project_files() if re.fullmatch(pattern, name)]
    assert {*WANTED, "web/frontend/package-lock.json", "sandbox/toolchain/locks/base.txt"} <= {
        *locks
    }
    for lock in locks:
        # npm copies each package's page for donations into its lock.
        text = re.sub(r'"funding": (\{.*?\}|\[.*?\])', "", (ROOT / lock).read_text(), flags=re.S)
        assert not re.findall(r"\w+://\S+|file:\S+|(?<![^\s\"=])/\w+/\S+", text), lock
