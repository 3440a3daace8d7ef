"""Each format, read back by a parser that did not write it."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from junitparser import Error, Failure, JUnitXml

from checker.grading.formats import FORMATS, render
from checker.grading.formats.sheet import Row, Sheet
from checker.grading.formats.text import report
from checker.grading.results import Result, Run, StepResult
from checker.grading.students import Student
from checker.verdicts import CheckVerdict, StepVerdict, say

SHEET = Sheet("Topics, part 1", 2.5, ("name", "tag"))
MISSING = say("state.missing", address="platypus")
PASSED = StepVerdict(verdict="pass", remembered={"a": "platypus"})
FAILED = StepVerdict(
    verdict="fail",
    checks=(CheckVerdict(kind="state", verdict="fail", messages=(MISSING,), hidden=True),),
)
PARTLY = Result(
    status="graded",
    score=2,
    max_score=2.5,
    steps=(
        StepResult(id="name", title="Name it", score=2, max_score=2, evidence=PASSED),
        StepResult(id="tag", title="Tag it", score=0, max_score=0.5, evidence=FAILED),
    ),
    run=Run(exit_code=1, output="\x1b[31mred\0"),
)
LOST = Result(status="error", score=None, max_score=2.5, problems=(say("error.cloud"),))
ONE = Student("One, Студент", "one@example.org", "one", "S1", "101", "A", "31")
ROWS = [Row("one.zip", ONE, PARTLY), Row("two.zip", Student("Two", canvas_id="102"), LOST)]


def text(format, rows=ROWS, sheet=SHEET):
    return "".join(render(format, sheet, rows))


def table(format, rows=ROWS, sheet=SHEET, delimiter=","):
    return list(csv.reader(io.StringIO(text(format, rows, sheet), newline=""), delimiter=delimiter))


def test_json_holds_each_result_whole_and_in_words():
    results = json.loads(text("json"))["results"]
    assert [Result.model_validate(each) for each in results] == [PARTLY, LOST]
    assert [each["submission"] for each in results] == ["one.zip", "two.zip"]
    assert results[0]["steps"][1]["message"] == "The state has no `platypus`."
    assert json.loads(text("json", [])) == {"results": []}


def test_junit_tells_a_failure_from_an_error():
    one, two = JUnitXml.fromstring(text("junit").encode())
    assert [
        (case.name, [type(r) for r in case.result]) for suite in (one, two) for case in suite
    ] == [
        ("name", []),
        ("tag", [Failure]),
        ("grading", [Error]),
    ]
    assert (one.tests, one.failures, one.errors, two.errors) == (2, 1, 0, 1)
    assert {each.name: each.value for each in one.properties()} == {
        "score": "2",
        "max_score": "2.5",
    }


def test_csv_has_a_column_for_each_step_and_no_score_for_an_error():
    head, one, two = table("csv")
    assert head[3:8] == ["status", "score", "max_score", "step:name", "step:tag"]
    assert one == ["one.zip", ONE.name, ONE.email, "graded", "2", "2.5", "2", "0", ""]
    assert two[3:8] == ["error", "", "2.5", "", ""]


def test_a_gradebook_gets_no_row_for_an_error():
    assert table("canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Topics, part 1"],
        ["Points Possible", "", "", "", "", "2.5"],
        [ONE.name, "101", "S1", "one", "A", "2"],
    ]
    head, one = table("moodle")
    assert dict(zip(head, one, strict=True)) == {
        "Identifier": "Participant 31",
        "Full name": ONE.name,
        "Email address": ONE.email,
        "Username": "one",
        "ID number": "S1",
        "Grade": "2",
        "Maximum Grade": "2.5",
        "Last modified (grade)": "",
    }


def test_gradescope_gets_no_score_for_an_error():
    one, two = map(json.loads, text("gradescope").splitlines())
    tests = [(t["name"], t["score"], t["max_score"], t["status"]) for t in one["tests"]]
    assert (one["score"], tests) == (2, [("Name it", 2, 2, "passed"), ("Tag it", 0, 0.5, "failed")])
    assert not two.keys() & {"score", "tests"}


@pytest.mark.parametrize("format", ["csv", "canvas", "moodle"])
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t1", "\r=1", " =1", "a;=1", 'a;"=1'])
def test_a_name_stays_text_in_a_spreadsheet(format, name):
    rows, sheet = [Row(name, Student(*[name] * 6), PARTLY)], Sheet(name, 1)
    cells = [cell for sign in ",;" for row in table(format, rows, sheet, sign) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(" ").startswith(tuple("=+-@\t\r"))]


@given(st.text(st.characters(exclude_categories=())))
def test_any_name_leaves_every_format_readable(name):
    rows = [Row(name, Student(name), PARTLY)]
    assert len(list(JUnitXml.fromstring(text("junit", rows).encode()))) == 1
    assert len(json.loads(text("json", rows).encode())["results"]) == 1
    assert [len(row) for row in table("csv", rows)] == [9, 9]


def test_a_concealed_result_tells_nothing_of_a_hidden_check():
    concealed = Row("one.zip", ONE, PARTLY.concealed())
    told = report("Topics", concealed)
    assert "Score: 2 out of 2.5" in told
    assert "✗ Tag it (0/0.5)\n    A hidden check failed." in told
    assert "platypus" not in told + "".join(text(format, [concealed]) for format in FORMATS)
    assert "platypus" in report("Topics", ROWS[0])
