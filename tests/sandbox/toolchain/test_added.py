"""The operator's own providers and modules."""

import zipfile

import pytest

from sandbox.errors import ToolchainError
from sandbox.fleet import open_fleet
from sandbox.options import FleetOptions
from sandbox.spec import SandboxSpec
from sandbox.toolchain.added import Added
from sandbox.toolchain.selection import Toolchain
from tests.sandbox.containers import say
from tests.sandbox.host import borrow_cache
from tests.sandbox.toolchain.configurations import requiring

PACKED = "providers/example.com/acme/packed/terraform-provider-packed_1.2.3_linux_amd64.zip"
MAIN = b"""
resource "null_resource" "one" { provider = packed }
resource "null_resource" "two" { provider = unpacked }
module "greeting" { source = "/opt/modules/greeting" }
output "text" { value = module.greeting.text }
"""


def put(path, data=b""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


@pytest.fixture
async def cache(fleet, tmp_path):
    await fleet.prepare(SandboxSpec())
    return borrow_cache(tmp_path / "cache")


async def test_added_providers_and_modules_are_used_offline(tmp_path, cache):
    programs = Toolchain(cache).select(SandboxSpec()).programs
    (null,) = (file for layer in programs for file in layer.path.glob("terraform-provider-null*"))
    added = tmp_path / "added"
    unpacked = "providers/example.com/acme/unpacked/2.0.0/linux_amd64/terraform-provider-unpacked"
    put(added / unpacked, null.read_bytes())
    with zipfile.ZipFile(put(added / PACKED), "w") as archive:
        archive.write(null, "terraform-provider-packed_v1.2.3")
    put(added / "modules/greeting/main.tf", b'output "text" { value = "hello" }')

    async with (
        open_fleet(FleetOptions(backend="local", cache=cache, added=added)) as fleet,
        fleet.sandbox(SandboxSpec(providers=("aws", "packed", "unpacked 2"))) as sandbox,
    ):
        workspace = sandbox.workspace
        versions = requiring("example.com/acme", packed="1.2.3", unpacked="2.0.0")
        await workspace.write_file("versions.tf", versions)
        await workspace.write_file("main.tf", MAIN)
        applied = await say(workspace, "terraform init && terraform apply -auto-approve -no-color")
        assert "2 added" in applied
        assert 'text = "hello"' in applied
        async with sandbox.probe.copy(await workspace.capture()) as probe:
            planned = await probe.engine("terraform 1.9", ["plan", "-detailed-exitcode"])
            assert planned.exit_code == 0, planned
        await workspace.write_file("more.tf", b'module "vpc" { source = "acme/vpc/aws" }')
        assert b'"/opt/modules/greeting"' in (await workspace.run("terraform init")).stderr


def test_an_edit_makes_a_new_layer(tmp_path):
    module = put(tmp_path / "modules/a/main.tf", b"# one")
    key = Added.read(tmp_path).key
    assert Added.read(tmp_path).key == key
    module.write_text("# and two")
    assert Added.read(tmp_path).key != key


def test_an_edit_behind_a_link_makes_a_new_layer(tmp_path):
    module = put(tmp_path / "elsewhere/main.tf", b"# one")
    (tmp_path / "added/modules").mkdir(parents=True)
    (tmp_path / "added/modules/a").symlink_to(module.parent)
    key = Added.read(tmp_path / "added").key
    module.write_text("# and two")
    assert Added.read(tmp_path / "added").key != key


@pytest.mark.parametrize("file", ["main.tf", "providers/terraform-provider-x"])
def test_a_folder_in_another_shape_is_refused_with_the_right_one(tmp_path, file):
    put(tmp_path / file)
    with pytest.raises(ToolchainError, match="providers/HOST/NAMESPACE/TYPE/"):
        Added.read(tmp_path)


def test_a_broken_zip_is_named(tmp_path):
    put(tmp_path / "added" / PACKED, b"<html>Not found</html>")
    with pytest.raises(ToolchainError, match=r"1\.2\.3_linux_amd64\.zip is not a zip file"):
        Added.read(tmp_path / "added").fill(tmp_path / "layer")
