"""A sandbox with a Docker daemon on each backend, in which `web` serves port 8080."""

import pytest

from tests.sandbox.containers import say
from tests.sandbox.docker.daemon import DOCKER, SERVE


@pytest.fixture(scope="module")
async def sandbox(any_fleet):
    async with any_fleet.sandbox(DOCKER) as started:
        await say(started.workspace, SERVE)
        yield started
