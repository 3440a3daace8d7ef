"""Sandboxes with acceleration off, and work carried between them and those with it on."""

import re

import pytest

from sandbox.spec import SandboxSpec
from tests.sandbox.acceleration.watching import begin, brokers, providers
from tests.sandbox.containers import say

LOCK = ".terraform.lock.hcl"
CONFIGURATION = b'resource "random_id" "name" { byte_length = 4 }\n'


@pytest.fixture(scope="module")
async def published(published_fleet):
    async with published_fleet.sandbox(SandboxSpec()) as sandbox:
        yield sandbox


async def initialise(sandbox):
    await say(sandbox.workspace, "rm -rf ./* .terraform*")
    await sandbox.workspace.write_file("main.tf", CONFIGURATION)
    await say(sandbox.workspace, "terraform init && terraform plan -out=saved")
    return await sandbox.workspace.read_file(LOCK)


async def test_with_acceleration_off_nothing_stands_between_engine_and_provider(published):
    lab = await begin(published.workspace)
    await lab.warm()
    assert not await brokers(lab)
    assert not await providers(lab)
    assert await say(lab, "head -c4 .terraform/providers/*/*/aws/*/*/* | tail -c3") == "ELF"
    assert "TF_DISABLE_PLUGIN_TLS" not in await say(lab, "env")


@pytest.mark.parametrize("turned", ["off", "on"])
async def test_saved_work_and_its_plans_survive_a_change_of_acceleration(
    accelerated, published, turned
):
    source, target = (accelerated, published) if turned == "off" else (published, accelerated)
    theirs, ours = await initialise(source), await initialise(target)
    assert theirs != ours
    await target.restore(await source.snapshot())
    assert await target.workspace.read_file(LOCK) == ours
    await say(target.workspace, "terraform apply saved && terraform plan -detailed-exitcode")


async def test_a_restore_into_the_same_mirror_changes_no_file(accelerated):
    await initialise(accelerated)
    snapshot = await accelerated.snapshot()
    await accelerated.restore(snapshot)
    for name in (LOCK, "saved"):
        assert await accelerated.workspace.read_file(name) == snapshot.files.read(f"lab/{name}")


async def test_a_lock_file_from_a_registry_stays_as_wrong_as_it_was(accelerated):
    hashes = b'"h1:%b=",\n    "zh:%b",' % (b"A" * 43, b"0" * 64)
    foreign = re.sub(rb'"h1:.*', hashes, await initialise(accelerated))
    await accelerated.workspace.write_file(LOCK, foreign)
    await accelerated.restore(await accelerated.snapshot())
    assert await accelerated.workspace.read_file(LOCK) == foreign
