"""The Docker track strands nobody who runs ahead."""

import pytest

from checker.playing import answers_given
from checker.steps import check_step, open_step, prepare, spec_for
from labs.library import find_lesson
from tests.checker.proof.test_lessons import buttons

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "early", ["echo 'port = 8081' >terraform.tfvars", "sed -i s/var.port/8081/ main.tf"]
)
async def test_one_who_applies_the_move_early_still_loses_the_port(fleet, early):
    lesson = find_lesson("docker-promises")
    async with fleet.sandbox(spec_for(lesson)) as sandbox:
        await prepare(sandbox, lesson)
        await sandbox.workspace.run(f"{early}; terraform apply -auto-approve")
        opening, step = await open_step(sandbox, lesson, 1, {}), lesson.steps[1]
        await sandbox.workspace.run("".join(buttons(step)))
        answers = answers_given(lesson, 1, step.solution, {})
        verdict = await check_step(sandbox, lesson, 1, opening, answers)
        assert (verdict.verdict, verdict.note) == ("pass", None), verdict.word()
