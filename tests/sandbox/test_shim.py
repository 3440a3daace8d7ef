"""The shim records engine commands, and is otherwise the engine."""

import pytest

from sandbox.guest.layout import HOME, engine_path
from tests.sandbox.containers import say, until

REAL = engine_path("terraform 1.9")
BROKEN = b'output "x" {\n  value = var.nowhere\n}\n'
SIMPLE = b'resource "terraform_data" "x" {}\n'
# The provisioner gets no signal, so the engine stays to tell how many interrupts reached it.
STUBBORN = b"""
resource "terraform_data" "x" {
  provisioner "local-exec" {
    command = "touch begun; setsid sleep 600"
  }
}
"""

either = pytest.mark.parametrize("engine", ["terraform", REAL], ids=["shim", "real"])


@pytest.fixture(scope="module")
def any_fleet(fleet):
    """The shim meets the backend only in `working` and `locked`, which test_history covers."""
    return fleet


async def last(workspace):
    async def ended():
        command = (await workspace.history()).commands[-1]
        return command.exit_code is not None and command

    return await until(ended)


async def test_a_command_is_recorded(workspace):
    await workspace.write_file("sub dir/main.tf", SIMPLE)
    await say(workspace, "terraform -chdir='sub dir' workspace new staging")
    variables = {"TF_VAR_name": "Ёж\n1", "AWS_REGION": "eu-west-1", "OTHER": "unrecorded"}
    args = ("-chdir=sub dir", "plan", "-detailed-exitcode", "-out", "a b")
    assert (await workspace.run(["terraform", *args], env=variables)).exit_code == 2
    *_, before, command = (await workspace.history()).commands
    assert (command.engine, command.args, command.subcommand) == ("terraform 1.9", args, "plan")
    assert (command.directory, command.workspace) == (f"{HOME}/lab/sub dir", "staging")
    assert (command.exit_code, command.errors, command.number) == (2, "", before.number + 1)
    assert variables.items() - command.env.items() == {("OTHER", "unrecorded")}
    assert before.workspace == "default"


async def test_an_edit_changes_the_configuration_and_a_plain_save_does_not(workspace):
    await workspace.write_file("main.tf", SIMPLE)
    await say(workspace, "terraform version")
    command = await last(workspace)
    await workspace.write_file("main.tf", SIMPLE)
    await workspace.write_file("notes.txt", b"notes")
    assert not (await workspace.history()).edited_since(command)
    await workspace.write_file("terraform.tfvars", b"a = 1")
    assert (await workspace.history()).edited_since(command)


async def test_only_an_edit_in_a_folder_that_a_command_reads_outdates_it(workspace):
    layout = {
        "dev/main.tf": b'module "m" {\n  source = "../module"\n}\n',
        "module/main.tf": SIMPLE,
        "values/dev.tfvars": b"",
        "shared/linked.tf": b"",
        "prod/main.tf": SIMPLE,
    }
    for path, content in layout.items():
        await workspace.write_file(path, content)
    await say(workspace, "cd dev && ln -s ../shared/linked.tf && terraform init")
    outdating = []
    for path, content in layout.items():
        await say(workspace, "terraform -chdir=dev plan -var-file=../values/dev.tfvars")
        command = await last(workspace)
        await workspace.write_file(path, content + b"# edited\n")
        if (await workspace.history()).edited_since(command):
            outdating.append(path)
    assert outdating == [path for path in layout if path != "prod/main.tf"]


@pytest.mark.parametrize("ending", ["", "2>&1 | cat", "2>errors", "&>all", "2>/dev/null", ">out"])
async def test_errors_are_recorded_wherever_they_go(workspace, shell, ending):
    await workspace.write_file("main.tf", BROKEN)
    await shell.run("echo 'Error: an earlier one'")
    await shell.run(f"terraform plan {ending}")
    command = await last(workspace)
    assert command.exit_code == 1
    assert command.errors.startswith("Error: Reference to undeclared input variable\n")
    assert "on main.tf line 2" in command.errors
    assert not set(command.errors) & set("\x1b\r│╵")


async def test_huge_variables_do_not_break_the_history(workspace):
    big = {f"TF_VAR_{n}": "x" * 100_000 for n in range(15)}
    await say(workspace, "for n in {1..7}; do terraform version; done", env=big)
    commands = (await workspace.history()).commands
    assert 0 < len(commands) < 7
    assert big.items() <= commands[-1].env.items()


@pytest.mark.parametrize(
    "line",
    [
        "$E plan",
        "$E plan 2>&1 | cat",
        "$E plan &>all; cat all",
        "$E nonsense",
        "$E -help | head -1",
        "$E version >&-",
        "$E plan 2>&-",
        "echo 'upper(\"ё\")' | $E -chdir=/dev/shm console -state=none",
        "echo 'a=1' | $E fmt -",
        "mkdir -p gone; cd gone; rmdir ../gone; $E plan; cd ~/lab",
    ],
)
async def test_a_command_looks_the_same_as_without_the_shim(workspace, shell, line):
    await workspace.write_file("main.tf", BROKEN + SIMPLE)
    seen = []
    for engine in (REAL, "terraform"):
        await shell.run(f"E={engine}")
        start = len(shell.raw)
        await shell.run(f"{line}; echo status $?")
        seen.append(shell.raw[start:])
    assert b"status " in seen[0]
    assert seen[1] == seen[0]


@pytest.mark.parametrize("joined", ["", "2>&1"])
async def test_pipes_get_the_same_bytes_in_the_same_order(workspace, joined):
    failing = b'output "x" {\n  value = file(terraform_data.x.id)\n}\n'
    await workspace.write_file("main.tf", SIMPLE.replace(b'"x"', b'"y"') + b'variable "v" {}\n')
    await workspace.write_file("more.tf", failing.replace(b"terraform_data.x.id", b"var.v"))
    real, shim = [
        await workspace.run(f"{e} plan {joined}", stdin=b"no\n") for e in (REAL, "terraform")
    ]
    assert b"Enter a value" in real.stdout
    assert b"Invalid function argument" in real.stdout + real.stderr
    assert shim == real


async def test_a_reader_that_leaves_early_ends_the_engine_as_it_would_anyway(workspace):
    await say(workspace, 'for n in {1..3000}; do echo "a$n=\\"$n $PWD $PWD\\""; done >big.tfvars')
    line = "{} fmt - <big.tfvars | head -1; echo ${{PIPESTATUS[0]}}"
    real, shim = [await workspace.run(line.format(engine)) for engine in (REAL, "terraform")]
    assert shim == real
    assert real.stdout.endswith(b"141\n")


async def test_completion_works_and_is_not_a_command(workspace, shell):
    before = (await workspace.history()).commands
    await shell.type("terraform worksp\t")
    await shell.expect("workspace ")
    assert (await workspace.history()).commands == before


async def at_prompt(workspace, shell, line):
    await workspace.write_file("main.tf", SIMPLE)
    await shell.type(f"{line}\n")
    await shell.expect("Enter a value:")


@either
async def test_ctrl_z_suspends_and_fg_resumes(workspace, shell, engine):
    await at_prompt(workspace, shell, f"{engine} apply")
    await shell.type("\x1a")
    assert "Stopped" in await shell.prompt()
    await shell.type("fg\n")
    await shell.expect(r"(?s)fg.*apply\n")
    assert "Apply complete!" in await shell.run("yes")
    assert await shell.run("echo $?") == "0"


@either
@pytest.mark.parametrize("how", ["ctrl-c", "kill $!", "kill -INT $!", "kill %1"])
async def test_one_interrupt_reaches_the_engine_once(workspace, shell, engine, how):
    await workspace.write_file("main.tf", STUBBORN)
    await shell.type(f"{engine} apply -auto-approve{'' if how == 'ctrl-c' else ' &'}\n")
    before = await shell.expect("Executing:")
    await say(workspace, "until [ -e begun ]; do sleep 0.02; done", timeout=60)
    await shell.type("\x03" if how == "ctrl-c" else f"{how}; wait $!\n")
    text = before + await shell.expect("Gracefully shutting down") + await shell.prompt()
    assert text.count("Interrupt received") == 1
    assert "Two interrupts" not in text
    assert await shell.run("echo $?") == "1"
    assert b'"tainted"' in await workspace.read_file("terraform.tfstate")


@either
async def test_kill_9_ends_the_engine_and_frees_the_lock(workspace, shell, engine):
    await workspace.write_file("main.tf", STUBBORN)
    await shell.type(f"{engine} apply -auto-approve &\n")
    await shell.expect("Executing:")
    await shell.type("kill -9 $!; wait $!; echo status-$?\n")
    await shell.expect("status-137")
    await say(workspace, "while pgrep -x 'terraform|planlab-shim'; do :; done", timeout=60)
    assert (await workspace.history()).locked == ()
    if engine != REAL:
        assert (await last(workspace)).exit_code == 137


async def test_an_engine_killed_by_name_is_reported_as_killed(workspace, shell):
    await at_prompt(workspace, shell, "terraform apply")
    await say(workspace, "pkill -9 -x terraform")
    assert "Killed" in await shell.prompt()
    assert (await last(workspace)).exit_code == 137
