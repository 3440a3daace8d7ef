"""A program that passes a limit suffers alone."""

import contextlib

import pytest

from sandbox.container import Container
from sandbox.fleet import open_fleet
from sandbox.guest.layout import ROLES
from sandbox.options import FleetOptions
from sandbox.spec import MIB
from tests.conftest import missing
from tests.sandbox import host
from tests.sandbox.containers import SMALL, python, say


@contextlib.asynccontextmanager
async def limited(backend, **limits):
    async with open_fleet(FleetOptions(backend=backend, **limits)) as fleet:
        if fleet.backend.unenforced:
            missing(f"Limits are not enforced: {fleet.backend.unenforced}")
        sandbox = await fleet.start(SMALL, lease=600)
        try:
            yield sandbox
        finally:
            await fleet.destroy(sandbox.id)


@pytest.fixture(scope="module")
async def shared(backend):
    async with limited(backend, processes=64, disk=8 * MIB, probe_memory=256 * MIB) as sandbox:
        await sandbox.cloud.ready()
        yield sandbox


@pytest.fixture
async def container(shared, container):
    """The sandbox, its lease and LocalStack must outlive what the test does."""
    yield container
    await shared.lease(600)
    await shared.cloud.ready()
    assert await say(container, "echo alive") == "alive"


async def test_a_program_that_takes_too_much_memory_is_killed(container):
    assert await python(container, "print(len(b'x' * (64 << 20)) >> 20)") == "64"
    done = await container.run(["python3", "-ISc", "b'x' * (600 << 20)"])
    assert done.exit_code == 137


async def test_processes_run_out_at_the_limit(container):
    started = await python(
        container,
        """
        import subprocess
        children = []
        try:
            while len(children) < 100:
                children.append(subprocess.Popen(["sleep", "600"]))
        except BlockingIOError:
            print(len(children))
        for child in children:
            child.kill(), child.wait()
        """,
    )
    assert 16 < int(started) < 64


@pytest.mark.parametrize("folder", ["~", "/tmp", "/dev/shm", "/run"])
async def test_a_folder_fills_at_its_size(container, folder):
    done = await container.run(f"head -c 20M /dev/zero >{folder}/big; stat -c %s {folder}/big")
    await say(container, f"rm {folder}/big")
    assert b"No space left on device" in done.stderr
    assert 0 < int(done.stdout) <= 8 * MIB


async def test_a_busy_program_is_throttled_in_each_container(backend):
    # The smallest share, since a crowded machine would not give a program more anyway.
    async with limited(backend, cpus=0.1) as sandbox:
        agents = host.agents(sandbox.id, backend)
        probe = Container(sandbox.probe._connection)  # a copy would wait for LocalStack to start
        containers = (sandbox.cloud.container, sandbox.workspace, probe)
        for role, container in zip(ROLES, containers, strict=True):
            async with container.start(["sha1sum", "/dev/zero"]):
                await host.throttling(agents[role])
        await sandbox.lease(600)
