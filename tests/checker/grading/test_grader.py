"""Grading in real sandboxes."""

import asyncio
import json

import pytest

from checker.grading import running
from checker.grading.batch import grade_all
from checker.grading.bulk import HandIn
from checker.grading.grader import grade
from checker.grading.results import Result
from checker.grading.students import Student
from checker.patience import Overloaded
from tests.checker.grading.assignment import HALF, HELLO, QUICK, RIGHT, lesson_in, work_of

TIED = """terraform {
  backend "s3" {
    bucket = "mine"
  }
}

provider "aws" {
  region     = "us-east-1"
  profile    = "work"
  access_key = "123456789012"
  secret_key = "mine"
  assume_role {
    role_arn = "arn:aws:iam::123456789012:role/mine"
  }
  endpoints {
    sns = "http://localhost:1"
  }
}
"""
SLEEPER = """resource "terraform_data" "wait" {
  provisioner "local-exec" { command = "sleep 9999" }
}
"""


def scores(result):
    assert result.status == "graded", result.problems
    return [step.score for step in result.steps]


async def test_right_work_gets_full_marks_however_it_is_tied_to_its_author(
    fleet, tmp_path, engine_runs
):
    files = {
        "hw/topic.tf": RIGHT.replace("\n", "\r\n").encode("utf-16"),
        "hw/providers.tf": TIED,
        "hw/variables.tf": "broken {",
        "hw/z_override.tf": 'variable "team" { default = "other" }',
        "hw/.terraform.lock.hcl": "from another machine",
        "hw/terraform.tfstate": "damaged",
    }
    result = await grade(fleet.sandbox, lesson_in(tmp_path), work_of(files))
    assert (scores(result), result.score, result.max_score) == ([2, 0.5], 2.5, 2.5)
    assert [note.id for note in result.notes] == [
        f"left_out.{what}" for what in ("state", "kept", "settings", "starter")
    ]
    assert engine_runs.count("plan") == 1
    assert Result.model_validate_json(result.model_dump_json()) == result


async def test_a_hidden_check_costs_points_but_not_in_a_dry_run(fleet, tmp_path):
    lesson, work = lesson_in(tmp_path), work_of({"main.tf": HALF})
    real, dry = await asyncio.gather(
        grade(fleet.sandbox, lesson, work), grade(fleet.sandbox, lesson, work, visible_only=True)
    )
    assert (scores(real), scores(dry)) == ([2, 0], [2, 0.5])
    assert "platypus" in real.steps[1].word()
    assert "platypus" not in real.concealed().model_dump_json() + dry.model_dump_json()


async def test_a_step_scores_only_with_what_it_requires(fleet, tmp_path):
    work = work_of({"main.tf": RIGHT.replace("Daily", "Weekly")})
    result = await grade(fleet.sandbox, lesson_in(tmp_path), work)
    assert scores(result) == [0, 0]
    assert result.steps[1].word() == "This step scores only if “Name it” passes."


async def test_broken_hcl_scores_with_the_engines_message_and_state_is_not_believed(
    fleet, tmp_path
):
    state = {"version": 4, "outputs": {"greeting": {"value": "hello", "type": "string"}}}
    files = {"main.tf": "\n\noutput {{", "terraform.tfstate": json.dumps(state)}
    result = await grade(fleet.sandbox, lesson_in(tmp_path, QUICK), work_of(files))
    assert scores(result) == [0]
    assert (result.problems[1].values["file"], result.problems[1].values["line"]) == ("main.tf", 3)


async def test_a_value_is_remembered_after_the_run_and_its_lack_is_the_students(fleet, tmp_path):
    text = """
title: Two outputs
sandbox: {providers: [random]}
steps:
  - {id: a, title: A, text: A, checks: [output: {expect: {a: {exists: true}}, remember: {a: a}}]}
  - {id: b, title: B, text: B, checks: [output: {expect: {greeting: "{{ a }}"}}]}
"""
    lesson = lesson_in(tmp_path, text)
    both = await grade(
        fleet.sandbox, lesson, work_of({"a.tf": HELLO + HELLO.replace("greeting", "a")})
    )
    one = await grade(fleet.sandbox, lesson, work_of({"a.tf": HELLO}))
    assert (scores(both), scores(one)) == ([1], [0])
    assert "`a` was not found" in one.steps[0].word()


async def test_a_hang_is_cut_off_and_scored(fleet, tmp_path):
    lesson = lesson_in(tmp_path, f"{QUICK}submission: {{timeout: 2s}}")
    result = await grade(fleet.sandbox, lesson, work_of({"main.tf": SLEEPER}), tries=1)
    assert (scores(result), result.run.exit_code) == ([0], None)
    assert "time limit of 2 s" in result.problems[0].word()
    assert "greeting" in result.steps[0].word()


@pytest.mark.slow
async def test_a_plan_that_hangs_in_a_check_is_a_failure(fleet, tmp_path):
    text = QUICK.replace("{output: {expect: {greeting: hello}}}", "{plan: {exit_code: 0}}")
    lesson = lesson_in(tmp_path, f"{text}submission: {{run: 'true', timeout: 2s}}")
    endless = "[for a in range(999) : [for b in range(999) : bcrypt(a, 31)]]"
    result = await grade(
        fleet.sandbox, lesson, work_of({"a.tf": f"locals {{ a = {endless} }}"}), tries=1
    )
    assert scores(result) == [0]
    assert "time limit of 2 s" in result.steps[0].word()


async def test_overload_is_retried_and_never_scored(fleet, tmp_path, monkeypatch):
    faults, real = [Overloaded("Busy.")] * 2, running.run

    async def overloaded(*arguments):
        if faults:
            raise faults.pop()
        return await real(*arguments)

    monkeypatch.setattr(running, "run", overloaded)
    lesson, work = lesson_in(tmp_path, QUICK), work_of({"main.tf": HELLO})
    lost = await grade(fleet.sandbox, lesson, work, tries=1)
    assert (lost.status, lost.score) == ("error", None)
    assert scores(await grade(fleet.sandbox, lesson, work)) == [1]


async def test_a_batch_keeps_its_order_and_outlives_bad_submissions(fleet, tmp_path):
    def unreadable():
        raise PermissionError("Permission denied")

    reads = [lambda: work_of({"a.tf": HELLO}), lambda: work_of({"../a.tf": ""}), unreadable]
    batch = [HandIn(str(number), Student(), read) for number, read in enumerate(reads)]
    delivered, ended = [], []
    await grade_all(
        fleet.sandbox, lesson_in(tmp_path, QUICK), batch, 2, delivered.append, ended.append
    )
    assert [(r.submission, r.result.score) for r in delivered] == [("0", 1), ("1", 0), ("2", None)]
    assert sorted(row.submission for row in ended) == ["0", "1", "2"]
