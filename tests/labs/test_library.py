import shutil

import pytest

from labs.errors import InvalidLesson, LessonNotFound
from labs.library import Library, find_lesson
from tests.labs.writing import HEAD, write


def test_an_invalid_lesson_never_stops_the_others(tmp_path):
    write(tmp_path, HEAD, "track/good")
    bad = write(tmp_path, "title: [", "bad")
    library = Library([tmp_path])
    assert {"good", "update-in-place"} <= {lesson.id for lesson in library.lessons()}
    assert library.get("bad") is None
    assert [problem.file for problem in library.problems()] == [bad / "lesson.yaml"]


def test_edits_are_picked_up_and_unchanged_lessons_are_not_read_again(tmp_path):
    library = Library([tmp_path])
    assert library.get("lesson") is None
    folder = write(tmp_path, HEAD + "recap: {file: a.md}", files={"a.md": "One"})
    first = library.get("lesson")
    assert library.get("lesson") is first
    (folder / "a.md").write_text("Three")
    assert (first.recap, library.get("lesson").recap) == ("One", "Three")
    shutil.rmtree(folder)
    assert library.get("lesson") is None


def test_an_operators_lesson_takes_the_place_of_a_bundled_one(tmp_path):
    write(tmp_path, HEAD, "update-in-place")
    assert Library([tmp_path]).get("update-in-place").title == "A lesson"


def test_two_lessons_with_one_id_are_reported(tmp_path):
    write(tmp_path, HEAD, "a/same")
    write(tmp_path, HEAD, "b/same")
    [problem] = Library([tmp_path]).problems()
    assert "Duplicate id" in problem.message


def test_a_lesson_is_found_by_id_folder_or_file(tmp_path):
    folder = write(tmp_path, HEAD, "mine")
    for given in "mine", folder, folder / "lesson.yaml":
        assert find_lesson(given, [tmp_path]).id == "mine"


def test_a_missing_lesson_is_explained(tmp_path):
    with pytest.raises(LessonNotFound, match="Did you mean 'update-in-place'"):
        find_lesson("update-inplace")
    with pytest.raises(LessonNotFound, match=r"a folder with a lesson\.yaml"):
        find_lesson(tmp_path)
    (tmp_path / "lesson.yml").write_text(HEAD)
    with pytest.raises(InvalidLesson, match=r"Rename 'lesson\.yml'"):
        find_lesson(tmp_path)
