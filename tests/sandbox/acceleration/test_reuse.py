"""When a provider serves a second command, and when it is let go."""

import pytest

from sandbox.fleet import open_fleet
from sandbox.options import FleetOptions
from sandbox.spec import SandboxSpec
from sandbox.tree import Tree
from tests.sandbox.acceleration.watching import begin, brokers, gone, journal, processes, providers
from tests.sandbox.containers import Shell, say, until

PLAN = "terraform plan"


def aliases(*regions):
    return "".join(
        f'provider "aws" {{\n  alias = "{region}"\n  region = "{region}"\n}}\n'
        f'data "aws_region" "{region}" {{ provider = aws.{region} }}\n'
        for region in regions
    ).encode()


async def test_one_provider_serves_command_after_command_and_check_after_check(any_fleet):
    async with any_fleet.sandbox(SandboxSpec()) as sandbox:
        lab = await begin(sandbox.workspace)
        await say(lab, f"{PLAN} && terraform apply -auto-approve")
        events = await journal(lab)
        assert (events["started"], events["configured"], events["whole-schema"]) == (1, 1, 0)
        assert events["reconfigured"]

        tree, seen = await lab.capture(), []
        for _ in range(2):
            async with sandbox.probe.copy(tree) as copy:
                assert not await processes(copy, "sleep")
                await say(copy, f"{PLAN} -lock=false && setsid -f sleep 600 >/dev/null 2>&1")
                await until(lambda copy=copy: processes(copy, "sleep"))
                seen.append(await providers(copy))
        assert len(seen[0]) == 1
        assert seen[0] == seen[1]


async def test_what_a_provider_started_does_not_outlive_a_check(accelerated, lab):
    keys = '{"Version": 1, "AccessKeyId": "test", "SecretAccessKey": "test"}'
    script = f"#!/bin/sh\nsetsid -f sleep 600 >/dev/null 2>&1\necho '{keys}'\n"
    await lab.write_file("keys", script.encode(), executable=True)
    await lab.write_file("../.aws/config", b"[default]\ncredential_process = ./keys\n")
    async with accelerated.probe.copy(await lab.capture()) as copy:
        await say(copy, f"unset AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY; {PLAN}")
        await until(lambda: processes(copy, "sleep"))
    async with accelerated.probe.copy(Tree()) as copy:
        assert not await processes(copy, "sleep")
        assert await providers(copy)


async def test_a_provider_is_replaced_when_anything_that_it_inherited_changes(lab):
    await say(lab, PLAN)
    for change in (
        "mkdir ~/.aws && echo '[default]' >~/.aws/config",
        "cd .. && mv lab old && cp -a old lab && cd lab",
        """echo 'provider "aws" { max_retries = 2 }' >provider.tf""",
        "export AWS_MAX_ATTEMPTS=2",
    ):
        before = await providers(lab)
        await say(lab, f"{change} && {PLAN}")
        after = await providers(lab)
        assert len(after) == 1, change
        assert after != before, change


async def test_a_provider_that_has_met_s3_express_is_not_kept(lab):
    bucket = b'resource "aws_s3_directory_bucket" "fast" {\n  bucket = "a--use1-az4--x-s3"\n'
    await lab.write_file("main.tf", bucket + b'  location { name = "use1-az4" }\n}\n')
    await say(lab, "terraform validate")
    assert (await journal(lab))["started"]
    await gone(providers, lab)


@pytest.mark.parametrize("typed", [True, False], ids=["in a terminal", "by run"])
async def test_the_first_command_takes_a_warmed_provider(lab, typed):
    await lab.warm()
    assert (await journal(lab))["started"] == 1
    printed = await (await Shell.open(lab)).run(PLAN) if typed else await say(lab, PLAN)
    assert "No changes" in printed
    events = await journal(lab)
    assert (events["started"], events["configured"]) == (0, 1)


async def test_two_aliases_each_keep_a_provider(lab):
    await lab.write_file("main.tf", aliases("us-east-2", "us-west-1"))
    await say(lab, PLAN)
    await journal(lab)
    await say(lab, PLAN)
    events = await journal(lab)
    assert (events["started"], events["reconfigured"]) == (0, 2)


@pytest.mark.slow
async def test_five_aliases_fit_in_a_sandbox_and_three_providers_are_kept(lab):
    regions = ("us-east-2", "us-west-1", "us-west-2", "eu-west-1", "eu-west-2")
    await lab.write_file("main.tf", aliases(*regions))
    for _ in range(2):
        printed = await say(lab, f"{PLAN} -no-color | grep 'Read complete'")
        assert len(printed.splitlines()) == 5
        assert all(line.endswith(f"[id={line[16:25]}]") for line in printed.splitlines())

    async def few():
        return 0 < len(await providers(lab)) <= 3

    await until(few)


async def test_idle_providers_are_released_and_the_probe_waits_less_for_that():
    async with (
        open_fleet(FleetOptions(backend="local", provider_idle=1)) as fleet,
        fleet.sandbox(SandboxSpec()) as sandbox,
        sandbox.probe.copy(Tree()) as copy,
    ):
        patience = []
        for container in (copy, sandbox.workspace):
            await container.warm(600)
            assert await providers(container)
            (broker,) = await brokers(container)
            patience.append(
                float(await say(container, f"xargs -0n1 </proc/{broker}/cmdline | tail -1"))
            )
            await container.warm()
            await gone(brokers, container)
            await gone(providers, container)
        assert patience == [0.5, 1]
        await say(await begin(sandbox.workspace), PLAN)
