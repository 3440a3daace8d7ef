"""Real backends and a real browser. A missing one skips its tests, except in CI."""

import os
import shutil

import pytest
from hypothesis import settings

from sandbox.errors import BackendUnavailable
from sandbox.fleet import open_fleet
from sandbox.options import FleetOptions

settings.register_profile("planlab", derandomize=True, database=None, deadline=None)
settings.load_profile("planlab")
# Or every test's server would set about building the whole course's toolchain.
os.environ["PLANLAB_PREFETCH"] = "0"


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
async def fleet():
    async with open_fleet(FleetOptions(backend="local")) as opened:
        yield opened


@pytest.fixture(scope="session", params=["local", "docker"])
async def backend(request):
    try:
        async with open_fleet(FleetOptions(backend=request.param)):
            return request.param
    except BackendUnavailable as error:
        missing(str(error))


@pytest.fixture(scope="session")
async def any_fleet(backend):
    async with open_fleet(FleetOptions(backend=backend)) as opened:
        yield opened


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or missing(
        "No Chromium on PATH. Install it to run the browser tests."
    )
