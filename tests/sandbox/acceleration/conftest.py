"""Sandboxes with the broker, without it, and in pairs."""

import contextlib

import pytest

from sandbox.fleet import open_fleet
from sandbox.options import FleetOptions
from sandbox.spec import SandboxSpec
from tests.sandbox.acceleration.pairs import Pairs
from tests.sandbox.acceleration.watching import begin


@pytest.fixture(scope="session")
async def published_fleet():
    async with open_fleet(FleetOptions(backend="local", accelerate=False)) as opened:
        yield opened


@pytest.fixture(scope="module")
async def pairs(fleet, published_fleet):
    async with contextlib.AsyncExitStack() as stack:
        yield Pairs(fleet, published_fleet, stack)


@pytest.fixture(scope="module")
async def accelerated(fleet):
    async with fleet.sandbox(SandboxSpec()) as sandbox:
        yield sandbox


@pytest.fixture
async def lab(accelerated):
    return await begin(accelerated.workspace)
