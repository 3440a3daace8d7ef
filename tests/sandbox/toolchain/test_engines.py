"""Other engines and provider versions, and the advice on what a sandbox cannot fetch."""

import pytest

from sandbox.spec import SandboxSpec
from sandbox.toolchain.releases import AWS_PROVIDERS
from sandbox.tree import Tree
from tests.sandbox.containers import say
from tests.sandbox.toolchain.configurations import requiring

FOREIGN_LOCK = """
provider "{host}/hashicorp/random" {{
  version = "{version}"
  hashes  = ["h1:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="]
}}
"""


@pytest.fixture(
    scope="module", params=["terraform 1.9", pytest.param("opentofu 1.11", marks=pytest.mark.slow)]
)
async def shared(request, fleet):
    async with fleet.sandbox(SandboxSpec(engines=(request.param,))) as sandbox:
        yield sandbox


async def advice(workspace):
    done = await workspace.run("terraform init")
    assert done.exit_code == 1
    note = " ".join(done.stderr.decode().partition("planlab: ")[2].split())
    assert (await workspace.history()).commands[-1].errors.endswith(note)
    return note


@pytest.mark.parametrize(
    "source", ["terraform-aws-modules/vpc/aws", "git::https://git.example/vpc.git"]
)
async def test_a_remote_module_gets_advice(workspace, source):
    await workspace.write_file("main.tf", f'module "vpc" {{ source = "{source}" }}'.encode())
    assert 'use `source = "./folder"`' in await advice(workspace)


@pytest.mark.parametrize(("name", "version"), [("aws", "~> 3.0"), ("google", ">= 1")])
async def test_a_provider_that_is_not_in_the_mirror_gets_the_list(workspace, name, version):
    await workspace.write_file("main.tf", requiring(**{name: version}))
    assert "hashicorp/aws 5.100.0, " in await advice(workspace)


async def test_a_changed_constraint_is_left_to_the_engines_own_advice(shared, workspace):
    host = "registry.opentofu.org" if "tofu" in shared.spec.engines[0] else "registry.terraform.io"
    lock = FOREIGN_LOCK.format(host=host, version="3.5.1")
    await workspace.write_file("main.tf", requiring(random="~> 3.9"))
    await workspace.write_file(".terraform.lock.hcl", lock.encode())
    assert await advice(workspace) == ""
    await say(workspace, "terraform init -upgrade")


@pytest.mark.parametrize("version", ["3.9.0", "3.5.1"])
async def test_a_foreign_lock_file_gets_advice_that_works(shared, workspace, version):
    host = "registry.opentofu.org" if "tofu" in shared.spec.engines[0] else "registry.terraform.io"
    lock = FOREIGN_LOCK.format(host=host, version=version)
    await workspace.write_file("main.tf", requiring(random="~> 3.0"))
    await workspace.write_file(".terraform.lock.hcl", lock.encode())
    assert "Delete it and run init again" in await advice(workspace)
    await say(workspace, "rm .terraform.lock.hcl; terraform init")


async def test_advice_shows_on_a_terminal_and_only_where_it_applies(workspace, shell):
    await workspace.write_file("main.tf", requiring(random="2.0.0"))
    assert "planlab: This sandbox has no internet" in await shell.run("terraform init")
    await workspace.write_file("main.tf", b"resource {")
    assert await advice(workspace) == ""


@pytest.mark.slow
async def test_opentofu_alone_is_also_terraform(fleet):
    async with fleet.sandbox(SandboxSpec(engines=("opentofu",))) as sandbox:
        workspace = sandbox.workspace
        await workspace.write_file("main.tf", b'resource "random_pet" "x" {}')
        await say(workspace, "terraform init && tofu apply -auto-approve")
        assert "OpenTofu v1.11.5" in await say(workspace, "terraform version")
        assert {c.engine for c in (await workspace.history()).commands} == {"opentofu 1.11"}


@pytest.mark.slow
async def test_engines_and_provider_versions_stand_side_by_side(fleet):
    engines = ("terraform 1.15", "terraform 1.9", "opentofu 1.11")
    async with fleet.sandbox(SandboxSpec(engines, tuple(AWS_PROVIDERS))) as sandbox:
        workspace = sandbox.workspace
        for command, banner, provider in [
            ("terraform", "Terraform v1.15.5", "aws 6"),
            ("terraform-1.9", "Terraform v1.9.8", "aws 4"),
            ("tofu", "OpenTofu v1.11.5", "aws 5"),
        ]:
            await workspace.restore(Tree())
            await workspace.write_file("versions.tf", requiring(aws=f"~> {provider[-1]}.0"))
            topic = f'resource "aws_sns_topic" "x" {{ name = "by-{provider[-1]}" }}'
            await workspace.write_file("main.tf", topic.encode())
            await say(workspace, f"{command} init && {command} apply -auto-approve")
            versions = await say(workspace, f"{command} version")
            assert banner in versions
            assert f"hashicorp/aws v{AWS_PROVIDERS[provider]}" in versions
        assert len((await sandbox.cloud.call("sns", "ListTopics", {})).result["Topics"]) == 3
