"""The programs that every sandbox promises."""

import pytest

from sandbox.spec import SandboxSpec
from sandbox.toolchain.releases import SMALL_PROVIDERS
from tests.sandbox.containers import say
from tests.sandbox.toolchain.configurations import requiring


@pytest.mark.parametrize(
    ("script", "output"),
    [
        (
            "git init -q; touch f; git add f; git commit -qm Ёж; git log --format=%s%d",
            "Ёж (HEAD -> main)",
        ),
        ('echo \'{"a": "ёж"}\' | jq -r \'.a | sub("ё"; "Ё")\'', "Ёж"),
        ("echo ёж | sed 's/.*/\\U&/' | awk '{print $1, length($1)}'", "ЁЖ 2"),
        ("echo x >f; tar czf f.tgz f; zip -q f.zip f; tar xOf f.tgz; unzip -p f.zip", "x\nx"),
        ("whoami; hostname 2>/dev/null || uname -n", "student\nlab"),
        ("printf '#!/usr/bin/env bash\\necho ran' >s; chmod +x s; ./s", "ran"),
    ],
)
async def test_a_tool_works(workspace, script, output):
    done = await workspace.run(f"set -e; {script}")
    assert (done.stdout.decode().strip(), done.stderr) == (output, b"")


async def test_curl_and_the_aws_cli_reach_the_cloud(any_fleet):
    async with any_fleet.sandbox(SandboxSpec()) as sandbox:
        await say(sandbox.workspace, "curl -fsS -X PUT http://localhost:4566/made-by-curl")
        assert (await say(sandbox.workspace, "aws s3 ls")).endswith(" made-by-curl")


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("git checko", "checkout "),
        ("aws s3ap", "s3api "),
        ("tar --extr", "extract"),
        ("cat ё", "ёж.tf"),
    ],
)
async def test_tab_completes(workspace, shell, typed, completed):
    await workspace.write_file("ёж.tf", b"")
    await shell.type(f"{typed}\t")
    assert "not found" not in await shell.expect(completed)


async def test_nano_edits_cyrillic_by_the_letter(workspace, shell):
    await shell.type("nano main.tf\n")
    await shell.expect("Write Out")
    await shell.type("# Приветы\x7f")
    await shell.expect("т")
    await shell.type("\x13\x18")
    await shell.prompt()
    assert (await workspace.read_file("main.tf")).decode() == "# Привет\n"


@pytest.mark.parametrize("name", ["vim", "vi"])
async def test_vim_edits_a_file(workspace, shell, name):
    await workspace.write_file("main.tf", "# Приветы\n".encode())
    await shell.type(f"{name} main.tf\n")
    assert "E1" not in await shell.expect("Приветы")
    await shell.type("$x:wq\r")
    await shell.prompt()
    assert (await workspace.read_file("main.tf")).decode() == "# Привет\n"


async def test_less_pages_and_searches(shell):
    await shell.type("seq -f 'строка %g' 500 | less\n")
    assert "WARNING" not in await shell.expect("строка 23")
    await shell.type("/400\r")
    await shell.expect("строка 410")
    assert "строка 500" not in await shell.run("q")


async def test_every_small_provider_initialises_and_runs(workspace):
    await workspace.write_file("main.tf", requiring(**SMALL_PROVIDERS))
    await say(workspace, "terraform init")
    listed = await say(
        workspace, "terraform providers schema -json | jq -r '.provider_schemas | keys[]'"
    )
    assert [address.split("/")[-1] for address in listed.split()] == sorted(SMALL_PROVIDERS)
