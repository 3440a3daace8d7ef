"""What every bundled lesson has."""

import pytest

from labs.folder import CATALOG
from tests.course.course import LESSONS, STOCK, TRACKS
from tests.planlab.running import planlab


def test_the_catalogue_has_no_slip_and_no_warning():
    assert not STOCK.problems
    assert planlab("lint", CATALOG)[:2] == (0, f"No errors in {len(LESSONS)} lessons.\n")


def test_each_lesson_is_in_one_track():
    assert sorted(lesson.id for track in TRACKS.values() for lesson in track) == sorted(LESSONS)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_has_help_for_each_step_a_summary_and_a_translation(lesson):
    assert 3 <= len(lesson.steps) <= 6
    for step in lesson.steps:
        assert all([step.checks, step.hints, step.success, step.solution, step.mistakes]), step.id
    assert all([lesson.summary, lesson.minutes, lesson.recap, lesson.commands, lesson.concepts])
    assert lesson.language == "en"
    assert {each.model_written for each in lesson.translations.values()} == {True}
