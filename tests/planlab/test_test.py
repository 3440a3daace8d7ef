from xml.etree import ElementTree

import pytest

from tests.labs.commands import planlab
from tests.labs.writing import step, write


def test_lessons_run_side_by_side_and_one_failure_fails_the_run(tmp_path):
    write(tmp_path, step("checks: [file: a]\nsolution: touch b"), "broken")
    write(tmp_path, step("checks: [file: a]\nsolution: touch a"), "sound")
    done = planlab("test", tmp_path, "--jobs", 2, "--format", "junit")
    assert done.returncode == 1, done.stderr
    suites = ElementTree.fromstring(done.stdout.encode())
    assert [(s.get("name").split()[0], s.get("failures")) for s in suites] == [
        ("broken", "1"),
        ("sound", "0"),
    ]
    assert "sound: step-1: passes after its solution ... passed" in done.stderr


@pytest.mark.slow
def test_a_lesson_runs_on_the_engine_that_is_asked_for(tmp_path):
    lesson = step("""
        checks: [file: {path: version, content: {contains: OpenTofu v1.11}}]
        solution: terraform version > version
    """)
    done = planlab(
        "test", write(tmp_path, lesson), "--engine", "opentofu 1.11", "--engine", "terraform"
    )
    assert done.returncode == 1, done.stderr
    on_opentofu, on_terraform = done.stdout.split("lesson (terraform 1.9")
    assert ("FAIL" in on_opentofu, "FAIL" in on_terraform) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["lesson"], "lesson.yaml:5: error: Unknown key 'hint'"),
        (["update-in-place", "--engine", "pulumi"], "no engine 'pulumi'"),
        (["update-in-place", "--localstack", "2"], "no LocalStack release '2'"),
        (["update-in-plaice"], "Did you mean 'update-in-place'?"),
    ],
)
def test_an_invalid_lesson_or_option_is_refused_before_any_sandbox(tmp_path, arguments, words):
    write(tmp_path, step("hint: x"))
    done = planlab("test", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
