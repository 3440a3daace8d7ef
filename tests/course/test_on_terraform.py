"""Every bundled lesson passes `planlab test` on Terraform, with no warning."""

import pytest

from tests.course.course import ON_AWS, TRACKS, WHOLE_TRACK, assert_track_passes

pytestmark = WHOLE_TRACK


@pytest.mark.parametrize("track", ON_AWS)
async def test_a_track_passes(fleet, track):
    await assert_track_passes(fleet, track, "terraform")


@pytest.mark.parametrize("track", [track for track in TRACKS if track not in ON_AWS])
async def test_a_track_with_no_aws_passes(fleet, track):
    await assert_track_passes(fleet, track, None)
