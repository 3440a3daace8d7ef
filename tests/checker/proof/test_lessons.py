"""The lessons that planlab ships or prints work, on the real engine and LocalStack."""

import pytest

from checker.proof.reports import as_text
from checker.proof.results import tally
from checker.proof.suite import on_releases
from checker.proof.walkthrough import prove
from checker.steps import check_step, open_step, prepare, spec_for
from labs.library import find_lesson
from labs.loader import load_lesson
from labs.markdown import contents
from labs.templates import fill_shell
from tests.labs.guide import EXAMPLES
from tests.labs.writing import TOPIC, write

UPDATE_IN_PLACE = find_lesson("update-in-place")


async def assert_proven(fleet, lesson):
    proof = await prove(fleet, lesson)
    assert set(tally([proof])) == {"passed"}, as_text([proof])


@pytest.mark.parametrize(
    ("engine", "localstack"),
    [
        (None, None),
        pytest.param("terraform 1.9", "3.8", marks=pytest.mark.slow),
    ],
)
async def test_update_in_place_passes(fleet, engine, localstack):
    await assert_proven(fleet, on_releases(UPDATE_IN_PLACE, engine, localstack))


@pytest.mark.parametrize("name", EXAMPLES)
async def test_an_example_of_the_guide_passes(fleet, tmp_path, name):
    await assert_proven(fleet, load_lesson(write(tmp_path, EXAMPLES[name], name)))


@pytest.mark.slow
async def test_a_lesson_of_most_of_the_format_passes(fleet, tmp_path):
    await assert_proven(fleet, load_lesson(write(tmp_path, TOPIC)))


def buttons(step):
    """What each button of the step's code blocks does, as a script."""
    return [
        f"cat > {fence.file} <<'EOF'\n{fence.code}EOF\n" if fence.file else fence.code
        for fence in contents(step.text).fences
        if fence.run or fence.file
    ]


async def notes_after(fleet, scripts):
    """Run a script in each step, which must then pass. Gives whether each pass had a note."""
    lesson, values, notes = UPDATE_IN_PLACE, {}, []
    async with fleet.sandbox(spec_for(lesson)) as sandbox:
        await prepare(sandbox, lesson)
        for index, script in enumerate(scripts):
            opening = await open_step(sandbox, lesson, index, values)
            await sandbox.workspace.run(fill_shell(script, values), stdin=b"yes\n")
            verdict = await check_step(sandbox, lesson, index, opening)
            assert verdict.verdict == "pass", verdict.word()
            values = verdict.remembered
            notes.append(verdict.note is not None)
    return notes


async def test_a_student_who_writes_both_tags_at_once_is_not_stranded(fleet):
    create, plan, _, confirm = (buttons(step) for step in UPDATE_IN_PLACE.steps)
    at_once = "".join([create[0], plan[0], *create[1:]])
    assert await notes_after(fleet, [at_once, "", "", confirm[0]]) == [False, True, True, False]


@pytest.mark.slow
async def test_the_lessons_own_buttons_finish_it(fleet):
    scripts = ["".join(buttons(step)) for step in UPDATE_IN_PLACE.steps]
    assert await notes_after(fleet, scripts) == [False] * 4
