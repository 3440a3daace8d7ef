"""Building a layer: whole or not at all."""

import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from sandbox.errors import ToolchainError
from sandbox.toolchain import layers
from sandbox.toolchain.layers import Layer, install_conda

LOCK = Path(layers.__file__).with_name("locks") / "base.txt"
(WHICH,) = (line for line in LOCK.read_text().splitlines() if "/which-" in line)

BUILDER = """
import sys
from pathlib import Path
from sandbox.toolchain.layers import Layer

def fill(root):
    root.mkdir()
    (root / "first").write_text(sys.argv[2])
    print("halfway", flush=True)
    input()
    (root / "second").write_text(sys.argv[2])

print("ready", flush=True)
Layer("a layer", Path(sys.argv[1]), "/", fill).build(lambda line: None)
"""


def builder(path, name):
    command = [sys.executable, "-c", BUILDER, path, name]
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert child.stdout.readline() == "ready\n"
    return child


def content(path):
    return {file.name: file.read_text() for file in path.iterdir()}


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_an_interrupted_build_leaves_no_layer_and_the_next_one_is_whole(tmp_path, number):
    path = tmp_path / "layer"
    with builder(path, "killed") as first:
        assert first.stdout.readline() == "halfway\n"
        first.send_signal(number)
        first.wait()
    assert not path.exists()
    with builder(path, "next") as second:
        second.communicate("\n")
    assert content(path) == {"first": "next", "second": "next"}
    assert [entry for entry in tmp_path.iterdir() if entry.is_dir()] == [path]


def test_of_two_builds_at_once_one_does_the_work(tmp_path):
    path = tmp_path / "layer"
    with builder(path, "one") as one:
        assert one.stdout.readline() == "halfway\n"
        with builder(path, "two") as two:
            one.communicate("\n")
            assert two.communicate("\n")[0] == ""
    assert (one.returncode, two.returncode) == (0, 0)
    assert content(path) == {"first": "one", "second": "one"}


def conda_layer(tmp_path, lock):
    return Layer("which", tmp_path / "layer", "/usr", partial(install_conda, lock, prefix="/usr"))


def test_a_locked_package_is_installed_for_all_to_read_whatever_the_umask(tmp_path):
    layer, reported = conda_layer(tmp_path, WHICH), []
    umask = os.umask(0o077)
    try:
        layer.build(reported.append)
        layer.build(reported.append)
    finally:
        os.umask(umask)
    assert reported == ["Setting up which"]
    paths = (layer.path, layer.path / "bin", layer.path / "bin/which")
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o755}


def test_a_package_with_the_wrong_hash_is_refused(tmp_path):
    layer = conda_layer(tmp_path, f"{WHICH.split()[0]} {'0' * 64}")
    with pytest.raises(ToolchainError, match=r"(?i)hash mismatch"):
        layer.build(lambda line: None)
    assert [entry for entry in tmp_path.iterdir() if entry.is_dir()] == []


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ToolchainError, match=r"Not a directory.*PLANLAB_CACHE"):
        Layer("a layer", tmp_path / "file/layers/x", "/", Path.mkdir).build(lambda line: None)
