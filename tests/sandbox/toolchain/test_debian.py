"""Debian's packages are taken only as the lock has them."""

import hashlib
import subprocess

import pytest

from sandbox.errors import DockerUnavailable, ToolchainError
from sandbox.toolchain import debian
from sandbox.toolchain.selection import Toolchain
from tests.conftest import missing
from tests.sandbox.docker.daemon import DOCKER


@pytest.fixture
def mirror(tmp_path):
    """Its address, and the digest of its one package."""
    if reason := debian.obstacle("file:/"):
        missing(reason)
    (control := tmp_path / "source/DEBIAN").mkdir(parents=True, mode=0o755)
    fields = "Package: note\nVersion: 1+a\nArchitecture: all\nMaintainer: a\nDescription: a\n"
    (control / "control").write_text(fields)
    (control.parent / "note").write_text("hello")
    package = tmp_path / "note_1+a.deb"
    subprocess.run(["dpkg-deb", "--build", control.parent, package], check=True)
    return tmp_path.as_uri(), hashlib.sha256(package.read_bytes()).hexdigest()


def test_a_locked_package_is_unpacked(mirror, tmp_path):
    (tmp_path / "layer").mkdir()
    debian.unpack(f"note_1+a.deb {mirror[1]}", mirror[0], tmp_path / "layer/root")
    assert (tmp_path / "layer/root/note").read_text() == "hello"


@pytest.mark.parametrize("name", ["note_1+a.deb", "gone_1.deb"])
def test_another_digest_or_a_missing_file_names_the_setting(mirror, tmp_path, name):
    with pytest.raises(ToolchainError, match="PLANLAB_DEBIAN_MIRROR"):
        debian.unpack(f"{name} {'0' * 64}", mirror[0], tmp_path / "root")
    assert not (tmp_path / "root").exists()


def test_a_machine_without_apt_says_so_before_any_download(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DockerUnavailable, match="lacks apt"):
        Toolchain(tmp_path).select(DOCKER)
