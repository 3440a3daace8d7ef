import pytest

from sandbox.probe import Copy
from tests.checker.desk import desk_in


@pytest.fixture(
    scope="module", params=["terraform 1.9", pytest.param("opentofu 1.11", marks=pytest.mark.slow)]
)
async def shared_desk(fleet, request):
    async with desk_in(fleet, request.param) as desk:
        yield desk


@pytest.fixture
async def desk(shared_desk):
    await shared_desk.clear()
    return shared_desk


@pytest.fixture
def engine_runs(monkeypatch):
    """The subcommand of each run of the engine in the probe."""
    runs, real = [], Copy.engine

    async def counted(self, engine, args, **options):
        runs.append(args[0])
        return await real(self, engine, args, **options)

    monkeypatch.setattr(Copy, "engine", counted)
    return runs
