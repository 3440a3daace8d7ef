"""The bundled course, and proving a part of it."""

import pytest

from checker.proof.reports import as_text
from checker.proof.results import tally
from checker.proof.suite import on_releases, prove_all
from checker.steps import spec_for
from labs.library import Library

STOCK = Library().stock()
LESSONS = {lesson.id: lesson for lesson in STOCK.lessons}
TRACKS = {track.id: [LESSONS[id] for id in track.lessons] for track in STOCK.tracks}
ON_AWS = [id for id, lessons in TRACKS.items() if spec_for(lessons[0]).has_aws]
WHOLE_TRACK = [pytest.mark.slow, pytest.mark.timeout(3600)]


async def assert_track_passes(fleet, track, engine):
    """Side by side, as a provider spends much of some lessons asleep."""
    lessons = [on_releases(lesson, engine, None) for lesson in TRACKS[track]]
    proofs = await prove_all(fleet, lessons, 3, lambda lesson, case: None)
    flawed = [proof for proof in proofs if set(tally([proof])) != {"passed"}]
    assert not flawed, as_text(flawed)
