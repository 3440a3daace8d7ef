import re
from pathlib import Path

import pytest

from sandbox.guest.localstack.offer import SERVICES
from sandbox.guest.localstack.quotas import QUOTAS
from sandbox.spec import SandboxSpec
from tests.sandbox.cloud.student import run

FILES = sorted((Path(__file__).parent / "resources").glob("*.tf"))
SAMPLE = [file for file in FILES if file.stem == "sample"]
PAGE = (Path(__file__).parents[3] / "docs" / "cloud.md").read_text()
OPTIONS = "-no-color -parallelism=50"


async def prove(fleet, spec, files):
    async with fleet.sandbox(spec) as first:
        for file in files:
            await first.workspace.write_file(file.name, file.read_bytes())
        await run(first, f"terraform init && terraform apply -auto-approve {OPTIONS}")
        await run(first, f"terraform plan -detailed-exitcode {OPTIONS}")
        snapshot = await first.snapshot()
    async with fleet.sandbox(spec) as fresh:
        await fresh.restore(snapshot)
        async with fresh.probe.copy(snapshot.files) as copy:
            marked = await copy.run(f"terraform plan -detailed-exitcode -lock=false {OPTIONS}")
        assert marked.exit_code == 0, (marked.stdout + marked.stderr).decode()
        await run(fresh, f"terraform destroy -auto-approve {OPTIONS}")
        assert await run(fresh, "terraform state list") == ""


async def test_a_sample_applies_plans_clean_resumes_and_is_destroyed(fleet):
    await prove(fleet, SandboxSpec(), SAMPLE)


@pytest.mark.slow
async def test_every_listed_type_applies_plans_clean_resumes_and_is_destroyed(fleet):
    await prove(fleet, SandboxSpec(), FILES)


@pytest.mark.slow
@pytest.mark.parametrize(
    "spec",
    [
        SandboxSpec(localstack="3.8"),
        SandboxSpec(providers=("aws 4",)),
        SandboxSpec(providers=("aws 6",)),
    ],
    ids=["localstack 3.8", "aws 4", "aws 6"],
)
async def test_the_sample_holds_on_other_releases(fleet, spec):
    await prove(fleet, spec, SAMPLE)


def section(title):
    return PAGE.split(f"# {title}\n")[1].split("\n#")[0]


def test_the_manual_lists_exactly_the_proven_types():
    proven = {
        name for file in FILES for name in re.findall(r'resource "(aws_\w+)', file.read_text())
    }

    assert set(re.findall(r"`(aws_\w+)`", section("Proven resource types"))) == proven
    assert len(proven) >= 40


def test_the_manual_lists_exactly_the_services_and_quotas():
    rows = [line for line in section("Services").splitlines() if line.startswith("|")]

    assert sorted(re.findall(r"`([\w-]+)`", "".join(rows))) == list(SERVICES)
    assert set(re.findall(r"`(\w+\.\w+)`", section("Quotas"))) == set(QUOTAS)
