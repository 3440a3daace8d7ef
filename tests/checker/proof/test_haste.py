"""The tester finds the step that strands a student who applies early."""

import pytest

from checker.proof.walkthrough import prove
from labs.loader import load_lesson
from tests.labs.writing import write

LESSON = """
    title: Plan, then apply
    sandbox: {providers: []}
    files:
      main.tf: |
        variable "word" {}
        resource "terraform_data" "note" { input = var.word }
    steps:
      - id: plan
        title: T
        text: T
        checks: [ran: plan, plan: {changes: {terraform_data.note: create}}]
        overtaken: %s
        solution: terraform plan -var word=hello
      - id: apply
        title: T
        text: T
        checks: [state: {resource: terraform_data.note, expect: {input: hello}}]
        solution: terraform apply -auto-approve -var word=hello
"""


@pytest.mark.parametrize(
    ("overtaken", "status", "says"),
    [("[]", "warning", "stuck at 'plan'"), ("[state: terraform_data.note]", "passed", "")],
)
async def test_a_step_about_a_plan_needs_a_way_past_it(fleet, tmp_path, overtaken, status, says):
    text = LESSON % overtaken
    *earlier, last = (await prove(fleet, load_lesson(write(tmp_path, text)))).cases
    assert {case.status for case in earlier} == {"passed"}, earlier
    assert (last.claim, last.status) == ("an early apply strands nobody", status)
    assert says in last.detail
