"""Shared sandboxes, one on each backend."""

import pytest

from sandbox.tree import Tree
from tests.sandbox.containers import SMALL, Shell


@pytest.fixture(scope="module")
async def shared(any_fleet):
    sandbox = await any_fleet.start(SMALL, lease=600)
    yield sandbox
    await any_fleet.destroy(sandbox.id)


@pytest.fixture
async def workspace(shared):
    """With an empty home folder, and no program left running afterwards."""
    await shared.workspace.restore(Tree())
    yield shared.workspace
    await shared.workspace.run("kill -9 -1")


@pytest.fixture
async def shell(workspace, request):
    return await Shell.open(workspace, request.node.name)


@pytest.fixture(params=["workspace", "probe", "cloud"])
async def container(shared, request):
    if request.param == "probe":
        async with shared.probe.copy(Tree()) as copy:
            yield copy
    else:
        yield shared.workspace if request.param == "workspace" else shared.cloud.container
