"""Every bundled lesson on AWS passes `planlab test` on OpenTofu, with no warning."""

import pytest

from tests.course.course import ON_AWS, WHOLE_TRACK, assert_track_passes

pytestmark = WHOLE_TRACK


@pytest.mark.parametrize("track", ON_AWS)
async def test_a_track_passes(fleet, track):
    await assert_track_passes(fleet, track, "opentofu")
