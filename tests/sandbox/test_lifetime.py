"""Starting, finding again and ending a sandbox, on every backend."""

import asyncio
import secrets
from dataclasses import replace
from functools import partial

import pytest

from sandbox.connection import Connection
from sandbox.errors import SandboxError, SandboxGone
from sandbox.fleet import new_id, open_fleet
from sandbox.options import FleetOptions
from tests.sandbox import host
from tests.sandbox.containers import SMALL, Shell, say, until


@pytest.fixture
async def sandbox(any_fleet):
    started = await any_fleet.start(SMALL, lease=120)
    await say(started.workspace, "setsid nohup sleep 600 &>/dev/null &")
    yield started
    await any_fleet.destroy(started.id)


async def test_the_lease_ends_everything_with_no_server_connected(any_fleet, sandbox):
    footprint = host.Footprint(sandbox.id, any_fleet)
    assert footprint.left()
    await sandbox.lease(1)
    await sandbox.disconnect()
    await until(lambda: not footprint.left())
    assert sandbox.id not in await any_fleet.running()


async def test_a_renewed_lease_replaces_the_old_one(sandbox):
    await asyncio.gather(sandbox.lease(1), sandbox.lease(120))
    assert await say(sandbox.cloud.container, "sleep 1.5; echo alive") == "alive"
    shell = await Shell.open(sandbox.workspace)
    waiting = asyncio.create_task(shell.program.wait())
    await sandbox.lease(0.5)
    with pytest.raises(SandboxGone):
        await waiting


async def test_destroy_leaves_nothing_and_may_be_repeated(any_fleet, sandbox):
    footprint = host.Footprint(sandbox.id, any_fleet)
    await asyncio.gather(any_fleet.destroy(sandbox.id), any_fleet.destroy(sandbox.id))
    assert footprint.left() == []
    await any_fleet.destroy(sandbox.id)
    await any_fleet.destroy(new_id())
    for client in (sandbox, any_fleet.adopt(sandbox.id, SMALL)):
        with pytest.raises(SandboxGone):
            await client.workspace.working()


async def test_the_end_of_one_container_is_the_end_of_all(any_fleet, backend, sandbox):
    footprint = host.Footprint(sandbox.id, any_fleet)
    host.agents(sandbox.id, backend)["probe"].kill()
    await until(lambda: not footprint.left())


async def test_the_lease_ends_a_local_workspace_whose_agent_is_stuck(fleet):
    sandbox = await fleet.start(SMALL, lease=120)
    footprint = host.Footprint(sandbox.id, fleet)
    host.agents(sandbox.id, "local")["workspace"].suspend()
    await sandbox.lease(0.5)
    await until(lambda: not footprint.left())


async def test_a_start_that_is_cancelled_leaves_nothing(any_fleet):
    id = new_id()

    async def begun():
        return id in await any_fleet.running()

    starting = asyncio.create_task(any_fleet.start(SMALL, lease=120, id=id))
    await until(begun)
    assert starting.cancel()
    await asyncio.wait([starting])
    assert not await begun()


async def test_a_start_that_fails_says_why(any_fleet):
    id = new_id()
    with pytest.raises(SandboxError, match=r"(?s)failed to start.*Read-only file system"):
        await any_fleet.start(replace(SMALL, workdir="../elsewhere"), lease=120, id=id)
    assert id not in await any_fleet.running()


async def test_another_installation_neither_sees_nor_enters_nor_ends_a_sandbox(backend, shared):
    async with open_fleet(FleetOptions(backend=backend)) as other:
        assert await other.running() == set()
        with pytest.raises(SandboxGone):
            await other.adopt(shared.id, SMALL).workspace.working()
        await other.destroy(shared.id)
    assert await say(shared.workspace, "echo alive") == "alive"


async def test_a_wrong_key_is_refused(any_fleet, shared):
    stranger = Connection(partial(any_fleet.backend.connect, shared.id, "cloud"), "wrong")
    with pytest.raises(SandboxGone):
        await stranger.tell("lease", seconds=0)
    await stranger.close()
    assert await say(shared.workspace, "echo alive") == "alive"


async def test_a_second_fleet_adopts_a_sandbox_with_its_shell_and_scrollback(backend):
    options, secret = FleetOptions(backend=backend), secrets.token_hex()
    async with open_fleet(options, secret) as first:
        sandbox = await first.start(SMALL, lease=120)
        shell = await Shell.open(sandbox.workspace)
        await shell.run("kept=$((6 * 7)); echo before-$kept")
        await shell.type("echo asking-$kept; read answer; echo $answer-$kept\n")
        await shell.expect("asking-42")
    async with open_fleet(options, secret) as second:
        try:
            assert await second.running() == {sandbox.id}
            program, length = await second.adopt(sandbox.id, SMALL).workspace.terminal("main")
            assert (await program.read(0)).data[: len(shell.raw)] == shell.raw
            assert length >= len(shell.raw)
            again = Shell(program)
            await again.type("after\n")
            assert "before-42" in await again.expect("after-42")
        finally:
            await second.destroy(sandbox.id)
