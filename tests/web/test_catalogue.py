"""Which toolchains the server builds, and when."""

import asyncio

import pytest

from checker.steps import spec_for
from labs.library import Library
from sandbox.errors import ToolchainError
from web.catalogue import Catalogue

LIBRARY = Library()
FIRST = spec_for(LIBRARY.get(LIBRARY.stock().tracks[0].lessons[0]))


class Downloads:
    """A fleet whose first downloads fail."""

    def __init__(self, failures):
        self.failures, self.asked = failures, []
        self.all_asked = asyncio.Event()

    def fingerprint(self, spec):
        return ""

    async def prepare(self, spec):
        self.asked.append(spec)
        if len(self.asked) == len(LIBRARY.lessons()):
            self.all_asked.set()
        if len(self.asked) <= self.failures:
            raise ToolchainError("No network.")


async def test_serving_waits_for_the_first_lesson_alone_and_the_rest_follow():
    async with Catalogue(LIBRARY, fleet := Downloads(0)).prepared(prefetch=True):
        assert fleet.asked == [FIRST]
        await fleet.all_asked.wait()
    assert set(fleet.asked) == {spec_for(lesson) for lesson in LIBRARY.lessons()}


async def test_a_failed_download_stops_the_server_only_if_no_lesson_can_run():
    async with Catalogue(LIBRARY, fleet := Downloads(1)).prepared(prefetch=False):
        await asyncio.sleep(0)
    assert len(fleet.asked) == 2
    with pytest.raises(ToolchainError, match="No network"):
        async with Catalogue(LIBRARY, Downloads(1000)).prepared(prefetch=False):
            pass
