"""planlab installed outside the checkout, on a machine that has no Node."""

import os
import shutil
import sys

import pytest
from uv import find_uv_bin

from tests.packaging.shipping import assert_serves_the_page, copy_project, path_without, run, served

UV = find_uv_bin()


@pytest.fixture
def machine(tmp_path):
    path = path_without(tmp_path / "bin", "node", "npm", "npx")
    env = os.environ | {"PATH": str(path), "PLANLAB_BACKEND": "local", "PYTHONPATH": ""}
    return {"cwd": tmp_path, "env": env}


@pytest.fixture
def source(tmp_path):
    return copy_project(tmp_path / "source")


def install(package, source, machine):
    """Gives the `planlab` program, once its source has gone and it has served the page."""
    venv = machine["cwd"] / "venv"
    run(UV, "venv", "--python", sys.executable, venv, **machine)
    pins = ["--constraints", source / "requirements.txt"]
    pins += ["--build-constraints", source / "requirements-build.txt"]
    run(UV, "pip", "install", "--python", venv, *pins, package, **machine)
    shutil.rmtree(source)
    planlab = venv / "bin/planlab"
    with served(planlab, "serve", "--port", "0", "--data", "data", **machine) as server:
        assert_serves_the_page(server)
    return planlab


def test_a_wheel_built_from_the_sdist_serves_the_page_and_runs_terraform(source, machine):
    run(UV, "build", "--build-constraints", source / "requirements-build.txt", source, **machine)
    (wheel,) = source.glob("dist/*.whl")
    planlab = install(wheel, source, machine)
    line = """
        echo 'resource "aws_s3_bucket" "a" { bucket = "from-a-wheel" }' >main.tf
        (terraform init && terraform apply -auto-approve) >&2 && aws s3 ls
    """
    assert "from-a-wheel" in run(planlab, "run", "update-in-place", "--", line, **machine)
    run(planlab, "new", "mine", **machine)
    run(planlab, "lint", "mine", **machine)


@pytest.mark.slow
def test_an_install_from_a_git_url_serves_the_page_and_passes_the_lesson(source, machine):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-C", source]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *arguments)
    planlab = install(f"git+file://{source}", source, machine)
    assert "update-in-place" in run(planlab, "test", "update-in-place", **machine)
