"""`planlab grade`."""

import csv
import json

from tests.checker.grading.assignment import HELLO, QUICK, lesson_in, written, zipped
from tests.planlab.running import lessons, planlab

HIDDEN = QUICK.replace("{greeting: hello}}", "{greeting: hello}, hidden: true}")


def test_results_come_in_the_order_given_with_a_report_for_each(tmp_path):
    lesson_in(tmp_path, HIDDEN)
    files = {"=a/main.tf": HELLO.replace("hello", "bye"), "b.zip": zipped({"../main.tf": HELLO})}
    written(tmp_path, files)
    given = [str(tmp_path / name) for name in ("=a", "b.zip")]
    lesson, reports = tmp_path / "assignment", tmp_path / "reports"
    status, out, err = planlab("grade", lesson, *given, "--reports", reports)
    results = [(r["submission"], r["status"], r["score"]) for r in json.loads(out)["results"]]
    assert (status, results) == (0, [(path, "graded", 0) for path in given])
    assert "[2/2]" in err
    assert "`../main.tf` is not a plain path" in (reports / "b.txt").read_text()
    assert "A hidden check failed." in (reports / "a.txt").read_text()
    assert "hello" not in out + (reports / "a.txt").read_text().replace("Say hello", "")
    assert 'should be \\"hello\\"' in planlab("grade", lesson, given[0], "--reveal")[1]


def test_a_canvas_download_becomes_a_canvas_import(tmp_path):
    lesson_in(tmp_path, QUICK)
    written(tmp_path, {"all.zip": zipped({"aone_101_9001_work.zip": zipped({"a/a.tf": HELLO})})})
    _, out, _ = planlab(
        "grade", tmp_path / "assignment", tmp_path / "all.zip", "--format", "canvas"
    )
    assert list(csv.reader(out.splitlines()))[2:] == [["aone", "101", "", "", "", "1"]]


def test_a_roster_completes_a_moodle_download_and_tells_who_is_missing(tmp_path):
    names = ["Student One_31_assignsubmission_file/a.zip", "Other_32_assignsubmission_file/a.zip"]
    roster = "Name,Email\nStudent One,one@example.org\nStudent Two,two@example.org\n"
    lesson_in(tmp_path, QUICK)
    written(tmp_path, {"all.zip": zipped(dict.fromkeys(names, "damaged")), "class.csv": roster})
    options = "--format", "moodle", "--roster", tmp_path / "class.csv"
    _, out, err = planlab("grade", tmp_path / "assignment", tmp_path / "all.zip", *options)
    rows = [(row["Identifier"], row["Email address"]) for row in csv.DictReader(out.splitlines())]
    assert rows == [("Participant 31", "one@example.org"), ("Participant 32", "")]
    assert "Missing: Student Two\nUnmatched: Other_32_assignsubmission_file\n" in err


def test_a_missing_path_or_a_lesson_with_no_checks_is_bad_usage(tmp_path):
    lesson = lessons(tmp_path, reading="") / "reading"
    status, out, err = planlab("grade", lesson, tmp_path / "absent.zip")
    assert (status, out, "absent.zip" in err) == (2, "", True)
    status, out, err = planlab("grade", lesson, tmp_path)
    assert (status, out, "nothing to grade" in err) == (2, "", True)
