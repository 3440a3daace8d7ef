import pytest

from tests.labs.commands import planlab


def test_a_new_lesson_is_clean_and_passes(tmp_path):
    assert planlab("new", "my-lesson", cwd=tmp_path).stdout == "my-lesson/lesson.yaml\n"
    schema = (tmp_path / "my-lesson/lesson.yaml").read_text().splitlines()[0].partition("=")[2]
    assert (tmp_path / "my-lesson" / schema).is_file()
    assert planlab("lint", "my-lesson", cwd=tmp_path).stdout == "No errors in 1 lesson.\n"
    done = planlab("test", "my-lesson", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ok    create: mistake 'forgets the tag' fails" in done.stdout


@pytest.mark.parametrize(
    ("name", "words"),
    [("taken", "not empty"), ("taken/notes", "can't be made"), ("two words", "lesson's id")],
)
def test_a_bad_name_is_refused_and_nothing_is_written(tmp_path, name, words):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/notes").write_text("mine")
    done = planlab("new", name, cwd=tmp_path)
    assert (done.returncode, words in done.stderr) == (2, True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["notes", "taken"]
