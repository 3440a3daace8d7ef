import json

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


def test_a_warning_does_not_fail_and_heavy_modules_stay_unloaded(tmp_path):
    done = planlab("lint", write(tmp_path, check("fmt")), flags=["-X", "importtime"])
    assert (done.returncode, ":5: warning: " in done.stdout) == (0, True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "yaml" in imported
    assert not imported & {"botocore", "fastapi", "sqlalchemy", "docker", "rattler"}


def test_a_path_with_no_lesson_is_bad_usage(tmp_path):
    done = planlab("lint", tmp_path)
    assert (done.returncode, "lesson.yaml" in done.stderr) == (2, True)


def test_schema_prints_json():
    assert json.loads(planlab("schema").stdout)["required"] == ["title", "steps"]
