"""The simulator's provider and `yc`, under each real engine."""

import json
from pathlib import Path

import pytest

from sandbox.spec import SandboxSpec
from tests.sandbox.containers import say

MAIN = Path(__file__).with_name("main.tf").read_bytes()
APPLY = "terraform apply -auto-approve"
CLEAN = "terraform plan -detailed-exitcode"
ENV = {"YC_ZONE": "ru-central1-a", "TF_CLI_ARGS": "-no-color"}
VM = "yandex_compute_instance.web"


def simulator(engine="terraform 1.9"):
    return SandboxSpec(engines=(engine,), providers=(), localstack="none", yandex=True)


class Student:
    def __init__(self, sandbox):
        self.sandbox = sandbox

    async def say(self, command):
        return await say(self.sandbox.workspace, command, env=ENV)

    async def refused(self, command):
        done = await self.sandbox.workspace.run(command, env=ENV)
        assert done.exit_code == 1, done
        return " ".join(done.stderr.decode().split())

    async def vm(self):
        return (await self.sandbox.cloud.call("yandex", "GetInstance", {"name": "web"})).result

    async def change(self):
        shown = await self.say("terraform plan -out=p >/dev/null && terraform show -json p")
        return next(c for c in json.loads(shown)["resource_changes"] if c["address"] == VM)[
            "change"
        ]


def adding(line):
    return f"sed -i '/name = \"web\"/a {line}' main.tf"


@pytest.fixture(
    scope="module", params=["terraform 1.9", pytest.param("opentofu 1.11", marks=pytest.mark.slow)]
)
async def applied(fleet, request):
    async with fleet.sandbox(simulator(request.param)) as sandbox:
        await sandbox.workspace.run("cat >main.tf", stdin=MAIN)
        assert "v0.140.1+simulator" in await Student(sandbox).say(f"terraform init && {APPLY}")
        yield sandbox, await sandbox.snapshot()


@pytest.fixture
async def student(applied):
    sandbox, snapshot = applied
    await sandbox.restore(snapshot)
    return Student(sandbox)


async def test_a_running_instance_takes_new_labels_metadata_and_a_static_address(student):
    before = await student.vm()
    static = "yandex_vpc_address.web.external_ipv4_address[0].address"
    await student.say(adding('labels = { a = "b" }\\nmetadata = { c = "d" }'))
    await student.say(f"sed -i '/nat  /a nat_ip_address = {static}' main.tf; {APPLY} && {CLEAN}")
    after = await student.vm()
    assert (after["id"], after["labels"], after["metadata"]) == (
        before["id"],
        {"a": "b"},
        {"c": "d"},
    )
    assert "true" in await student.say("yc vpc address list")
    assert "StopInstance" not in {call.operation for call in await student.sandbox.cloud.calls()}

    await student.say(f"sed -i '/labels\\|metadata\\|nat/d' main.tf; {APPLY} && {CLEAN}")
    after = await student.vm()
    assert (after["labels"], after["network_interface"][0]["nat_ip_address"]) == ({}, "")


async def test_resizing_needs_permission_and_a_refused_size_leaves_it_stopped(student):
    before = await student.vm()
    await student.say("sed -i 's/memory = 2/memory = 5/' main.tf")
    assert "allow_stopping_for_update = true" in await student.refused(APPLY)
    assert await student.vm() == before

    await student.say(adding("allow_stopping_for_update = true"))
    assert "allowed memory size" in await student.refused(APPLY)
    assert (await student.vm())["status"] == "stopped"

    await student.say(f"sed -i 's/memory = 5/memory = 4/' main.tf; {APPLY} && {CLEAN}")
    after = await student.vm()
    assert (after["id"], after["status"]) == (before["id"], "running")
    assert after["resources"][0]["memory"] == 4


async def test_zone_hostname_and_boot_disk_force_replacement(student):
    await student.say(adding('zone = "ru-central1-b"\\nhostname = "web"'))
    await student.say("sed -i /2404/s/2404/2204/ main.tf")
    change = await student.change()
    assert change["actions"] == ["delete", "create"]
    assert {path[-1] for path in change["replace_paths"]} == {"zone", "hostname", "image_id"}


async def test_an_object_outlives_its_state_and_is_imported(student):
    await student.say(f"terraform state rm {VM}")
    assert "already exists" in await student.refused(APPLY)
    assert "non-existent" in await student.refused(f"terraform import {VM} web")
    await student.say(f"terraform import {VM} {(await student.vm())['id']} && {CLEAN}")
    await student.say("terraform destroy -auto-approve")
    assert await student.say("yc compute disk list --format json") == "[]"


async def test_a_change_by_hand_is_drift(student):
    resize = "yc compute instance update web --memory 4GB"
    assert "must be stopped" in await student.refused(resize)
    await student.say(f"yc compute instance stop --name web && {resize}")
    change = await student.change()
    assert [change[when]["resources"][0]["memory"] for when in ("before", "after")] == [4, 2]
    await student.say("yc compute instance delete web")
    assert (await student.change())["actions"] == ["create"]


async def test_validate_refuses_what_the_real_provider_would_or_the_simulator_lacks(student):
    await student.say("sed -i 's/cores  = 2/cores = 2.5/' main.tf")
    await student.say(adding('service_account_id = "robot"'))
    errors = await student.refused("terraform validate")
    assert "whole number" in errors
    assert 'The real provider has "service_account_id"' in errors
    await student.say("sed -i '/  resources {/,+3d' main.tf")
    assert "resources blocks" in await student.refused("terraform validate")


async def test_credentials_come_from_the_environment(student):
    assert "Unauthenticated" in await student.refused("YC_TOKEN=old terraform plan")
    assert "should be specified" in await student.refused("YC_TOKEN= terraform plan")
    await student.say("""echo '{"id": "a", "private_key": "b"}' >key.json""")
    await student.say(f"YC_TOKEN= YC_SERVICE_ACCOUNT_KEY_FILE=key.json {CLEAN}")


async def test_metadata_past_the_limit_is_refused_and_the_cloud_goes_on(student):
    await student.say(adding('metadata = { a = format("%500000s", "") }'))
    assert "65536 bytes at most" in await student.refused(f"{APPLY} >/dev/null")
    assert (await student.vm())["metadata"] == {}


async def assert_resumes(applied, fleet):
    sandbox, snapshot = applied
    async with fleet.sandbox(sandbox.spec) as resumed:
        await resumed.restore(snapshot)
        assert "CreateInstance" in {call.operation for call in await resumed.cloud.calls()}
        await Student(resumed).say(f"{CLEAN} && ssh-keygen -t ed25519 -N '' -f key")


async def test_a_snapshot_resumes_in_another_sandbox_with_its_log(applied, fleet):
    await assert_resumes(applied, fleet)


@pytest.mark.slow
async def test_a_snapshot_resumes_on_each_backend(applied, any_fleet):
    await assert_resumes(applied, any_fleet)
