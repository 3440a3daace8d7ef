import json

import pytest

from tests.labs.commands import planlab
from tests.labs.writing import HEAD, check, step, write


def test_each_problem_in_a_tree_is_printed_with_its_file_and_line(tmp_path):
    write(tmp_path, HEAD, "labs/good")
    write(tmp_path, step("hint: x"), "labs/track/bad")
    write(tmp_path, "title: [", "labs/worse")
    done = planlab("lint", "labs", cwd=tmp_path)
    assert done.returncode == 2
    assert [line.partition(": error: ")[0] for line in done.stdout.splitlines()] == [
        "labs/track/bad/lesson.yaml:5",
        "labs/worse/lesson.yaml:1",
    ]


def test_a_warning_does_not_fail(tmp_path):
    done = planlab("lint", write(tmp_path, check("fmt")))
    assert (done.returncode, ":5: warning: " in done.stdout) == (0, True)


@pytest.mark.parametrize("arguments", [["--help"], ["lint", "update-in-place"]])
def test_help_and_lint_do_not_import_the_server(arguments):
    done = planlab(*arguments, flags=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "typer" in imported) == (0, True)
    assert not imported & {"fastapi", "starlette", "sqlalchemy", "uvicorn", "docker", "rattler"}


def test_the_operators_providers_and_lessons_are_known(tmp_path, monkeypatch):
    write(tmp_path, HEAD + "sandbox: {providers: [acme]}", "labs/own")
    monkeypatch.setenv("PLANLAB_LABS", str(tmp_path / "labs"))
    assert "no provider 'acme'" in planlab("lint", "own").stdout
    provider = tmp_path / "added/providers/example.com/acme/acme/1.0.0/linux_amd64"
    provider.mkdir(parents=True)
    (provider / "terraform-provider-acme_v1.0.0").touch(0o755)
    monkeypatch.setenv("PLANLAB_ADDED", str(tmp_path / "added"))
    assert planlab("lint", "own").stdout == "No errors in 1 lesson.\n"


@pytest.mark.parametrize("command", ["lint", "test"])
def test_a_bad_setting_is_bad_usage(tmp_path, monkeypatch, command):
    monkeypatch.setenv("PLANLAB_ADDED", str(tmp_path / "nowhere"))
    done = planlab(command, "update-in-place")
    assert (done.returncode, done.stderr.startswith("PLANLAB_ADDED cannot be")) == (2, True)


def test_a_path_with_no_lesson_is_bad_usage(tmp_path):
    done = planlab("lint", tmp_path)
    assert (done.returncode, "lesson.yaml" in done.stderr) == (2, True)


def test_schema_prints_json():
    assert json.loads(planlab("schema").stdout)["required"] == ["title", "steps"]
