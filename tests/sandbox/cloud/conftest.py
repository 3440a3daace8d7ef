import pytest

from sandbox.spec import SandboxSpec


@pytest.fixture(scope="module", params=["4.14", pytest.param("3.8", marks=pytest.mark.slow)])
async def _shared(request, fleet):
    async with fleet.sandbox(SandboxSpec(localstack=request.param, services=("s3",))) as sandbox:
        yield sandbox, await sandbox.snapshot()


@pytest.fixture
async def sandbox(_shared):
    """A sandbox of each LocalStack release, with no files, resources, calls or faults."""
    sandbox, blank = _shared
    await sandbox.restore(blank)
    return sandbox
