"""`planlab test` on a lesson with a `submission` block."""

import pytest

from checker.proof.walkthrough import prove
from tests.checker.grading.assignment import QUICK, lesson_in

SAMPLES = """
submission:
  samples:
    - name: rude
      files: {hw/a.tf: 'output "greeting" { value = "go" }'}
      score: 0
      says: should be "hello"
    - {files: {a.tf: ""}, score: 1}
"""


async def cases(fleet, lesson):
    proof = await prove(fleet, lesson)
    return {case.claim: case.status for case in proof.cases if case.step == "submission"}


async def test_the_solution_the_starter_and_each_sample_must_get_their_scores(fleet, tmp_path):
    assert await cases(fleet, lesson_in(tmp_path, QUICK + SAMPLES)) == {
        "the solution scores 1": "passed",
        "the starter scores 0": "passed",
        "an empty folder scores 0": "passed",
        "sample 'rude' scores 0": "passed",
        "sample '2' scores 1": "failed",
    }


@pytest.mark.slow
async def test_a_run_that_does_the_work_or_none_of_it_is_caught(fleet, tmp_path):
    idle = await cases(fleet, lesson_in(tmp_path, QUICK + "submission: {run: terraform init}"))
    assert list(idle.values()) == ["failed", "passed", "passed"]
    run = """echo 'output "greeting" { value = "hello" }' >main.tf; terraform apply -auto-approve"""
    eager = await cases(fleet, lesson_in(tmp_path, f"{QUICK}submission:\n  run: |\n    {run}"))
    assert list(eager.values()) == ["passed", "failed", "failed"]


@pytest.mark.slow
async def test_a_lesson_with_setup_and_remembered_values_is_proved(fleet, tmp_path):
    assert list((await cases(fleet, lesson_in(tmp_path))).values()) == ["passed"] * 3
