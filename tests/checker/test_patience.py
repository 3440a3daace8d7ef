"""A hang is told from a busy machine."""

import pytest

from checker import patience
from checker.patience import Overloaded, Overtime, within
from sandbox.spec import SandboxSpec

SPIN = "while :; do :; done"


@pytest.fixture(scope="module")
async def sandbox(any_fleet):
    async with any_fleet.sandbox(SandboxSpec(providers=("random",))) as sandbox:
        yield sandbox


@pytest.mark.parametrize("hang", ["sleep 999", SPIN, "while :; do /usr/bin/true; done"])
async def test_waiting_and_computing_use_the_time_up(sandbox, hang):
    with pytest.raises(Overtime):
        await within(0.5, [sandbox.workspace, sandbox.cloud.container], sandbox.workspace.run(hang))


async def test_waiting_for_a_core_does_not(sandbox, monkeypatch):
    """The work is always ready to run, but its CPU time stands still, as if it were starved."""
    monkeypatch.setattr(patience, "_TICKS", 10**9)
    monkeypatch.setattr(patience, "longest", lambda seconds: 3 * seconds)
    with pytest.raises(Overloaded):
        await within(0.5, [sandbox.workspace], sandbox.workspace.run(SPIN))
