"""Whose files are whose."""

import pytest

from checker.grading.bulk import hand_ins
from checker.grading.students import Student
from tests.checker.grading.assignment import written, zipped

CANVAS = {
    "aone_101_9001_main-1.tf": "a",
    "aone_101_9002_variables.tf": "a",
    "btwo_LATE_102_9003_my_work.zip": zipped({"main.tf": "b"}),
    "btwo_LATE_102_9004_screen.png": "b",
}
MOODLE = {
    "Студент Один_31_assignsubmission_file_/main.tf": "a",
    "Student Two_32_assignsubmission_file/work.zip": zipped({"main.tf": "b"}),
}


def found(*paths):
    with hand_ins(paths) as batch:
        return {each.student: (list(each.read().files), each.late) for each in batch}


@pytest.fixture(params=["zip", "zipped folder", "folder", "glob"])
def download(request, tmp_path):
    def given(files):
        if "zip" in request.param:
            top = "all/" if "folder" in request.param else ""
            files = {top + name: data for name, data in files.items()} | {"__MACOSX/._a": ""}
            return [written(tmp_path, {"all.zip": zipped(files)}) / "all.zip"]
        written(tmp_path, files)
        return [tmp_path] if request.param == "folder" else sorted(tmp_path.iterdir())

    return given


def test_a_canvas_download_is_split_by_student(download):
    assert found(*download(CANVAS)) == {
        Student("aone", canvas_id="101"): (["main.tf", "variables.tf"], False),
        Student("btwo", canvas_id="102"): (["main.tf", "screen.png"], True),
    }


def test_numbered_files_are_not_taken_for_one_another(download):
    files = {"aone_101_9001_part-1.tf": "a", "aone_101_9002_part-2.tf": "b"}
    assert list(found(*download(files)).values()) == [(["part-1.tf", "part-2.tf"], False)]


def test_a_moodle_download_is_split_by_student(download):
    assert found(*download(MOODLE)) == {
        Student("Студент Один", participant="31"): (["main.tf"], False),
        Student("Student Two", participant="32"): (["main.tf"], False),
    }


def test_a_file_that_names_nobody_is_not_dropped(tmp_path):
    written(tmp_path, {"all.zip": zipped(CANVAS | {"stray.tf": ""})})
    assert found(tmp_path / "all.zip")[Student()] == (["stray.tf"], False)


def test_among_several_no_archive_is_split_or_joined(tmp_path):
    files = dict.fromkeys(["lab_1_2027_a.zip", "lab_1_2027_b.zip"], zipped({"main.tf": ""}))
    written(tmp_path, files | {"c@example.org.zip": zipped(CANVAS)})
    with hand_ins(sorted(tmp_path.iterdir())) as batch:
        assert [each.student.email for each in batch] == ["c@example.org", "", ""]
