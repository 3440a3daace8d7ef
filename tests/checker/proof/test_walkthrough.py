"""The tester catches each sort of broken lesson, in a real sandbox."""

import pytest

from checker.proof.walkthrough import prove
from labs.loader import load_lesson
from tests.labs.writing import write

FLAWED = """
    title: A flaw in each step
    sandbox: {providers: []}
    setup: touch given
    steps:
      - id: sound
        title: T
        text: T
        checks:
          - file: {path: a, content: {contains: right}}
          - file: given
          - file: {path: junk, absent: true}
          - calls: {not_made: s3.CreateBucket}
        solution: echo right > a
        alternatives:
          - {name: by file, files: {a: right}}
        mistakes:
          - {name: litters, run: echo right > a; touch junk, says: junk}
          - {name: writes, run: echo right > a; aws s3 mb s3://made, says: CreateBucket}
          - {name: idles, run: "true"}
      - id: serving
        title: T
        text: T
        checks:
          - http: http://localhost:8080/
          - cloud: {call: sts.GetCallerIdentity, remember: {account: Account}}
        solution: |
          setsid python -m http.server 8080 > /dev/null 2>&1 &
          until curl -s localhost:8080; do sleep 0.1; done
      - id: asked
        title: T
        text: T
        checks: [quiz: {question: Which account, answer: "{{ account }}"}, ran: version]
        solution: {answer: "{{ account }}", run: terraform version}
        mistakes: {answer: "000000000000", says: run tofu version}
      - {id: reading, title: T, text: T}
      - {id: free, title: T, text: T, checks: [file: a], solution: "true"}
      - id: early
        title: T
        text: T
        checks: [file: b]
        overtaken: [file: a]
        solution: "true"
      - id: wrong-ways
        title: T
        text: T
        checks: [file: c]
        solution: touch c
        alternatives:
          - {name: is no answer, run: echo oops; exit 7}
        mistakes:
          - {name: is right, run: touch c}
          - {name: is misquoted, run: touch d, says: bananas}
      - id: idle-check
        title: T
        text: T
        checks:
          - file: e
          - all: [script: "true", file: {path: never, absent: true}]
        solution: touch e
      - id: meddling
        title: T
        text: T
        checks:
          - script: curl -s -X PUT localhost:4566/by-the-check; test -e f
        solution: touch f
      - {id: unsolved, title: T, text: T, checks: [file: g], solution: touch h}
      - {id: beyond, title: T, text: T}
"""


@pytest.fixture(scope="module")
async def flawed(fleet, tmp_path_factory):
    return await prove(fleet, load_lesson(write(tmp_path_factory.mktemp("proof"), FLAWED)))


def flaws(proof, step):
    cases = [case for case in proof.cases if case.step == step]
    assert cases
    return {
        case.claim: f"{case.status}: {case.detail}" for case in cases if case.status != "passed"
    }


def test_a_sound_step_passes_with_each_try_starting_from_its_snapshot(flawed):
    assert flaws(flawed, "sound") == flaws(flawed, "reading") == {}
    assert [case.claim for case in flawed.cases if case.step == "sound"] == [
        "fails before its solution",
        "passes after its solution",
        "alternative 'by file' passes",
        "mistake 'litters' fails",
        "mistake 'writes' fails",
        "mistake 'idles' fails",
        "checks change nothing",
        "each check can fail",
    ]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("free", {"fails before its solution": "failed: The step passes with no work"}),
        (
            "early",
            {
                "fails before its solution": "failed: Its 'overtaken' checks pass",
                "passes after its solution": "failed: Only its 'overtaken'",
            },
        ),
        (
            "wrong-ways",
            {
                "alternative 'is no answer' passes": "ended with 7.\noops",
                "mistake 'is right' fails": "failed: The mistake passes",
                "mistake 'is misquoted' fails": "failed: The failure does not say 'bananas'",
            },
        ),
        (
            "idle-check",
            {
                "check 2.1 (script) can fail": "failed: It can't fail",
                "check 2.2 (file) is seen to fail": "warning: No mistake trips this guard",
            },
        ),
        ("meddling", {"checks change nothing": "failed: Checking changed the cloud's call log"}),
        ("unsolved", {"passes after its solution": "failed: The student reads"}),
        ("beyond", {"is reached": "skipped"}),
    ],
)
def test_each_flaw_is_caught_and_explained(flawed, step, expected):
    found = flaws(flawed, step)
    assert found.keys() == expected.keys()
    for claim, words in expected.items():
        assert words in found[claim]


async def test_a_scored_step_needs_a_solution(fleet, tmp_path):
    lesson = "{title: T, steps: [{id: a, title: T, text: T, checks: [file: a]}]}"
    proof = await prove(fleet, load_lesson(write(tmp_path, lesson)))
    assert flaws(proof, "a")["has a solution"].startswith("failed")


async def test_a_failing_setup_is_the_lessons_fault(fleet, tmp_path):
    lesson = "{title: T, setup: echo no luck; false, steps: [{id: a, title: T, text: T}]}"
    proof = await prove(fleet, load_lesson(write(tmp_path, lesson)))
    assert [case.status for case in proof.cases] == ["failed", "skipped"]
    assert "no luck" in proof.cases[0].detail


@pytest.mark.parametrize("step", ["serving", "asked"])
def test_a_sound_step_is_not_failed(flawed, step):
    assert flaws(flawed, step) == {}
