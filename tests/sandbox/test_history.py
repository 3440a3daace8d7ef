"""What the workspace says that the engine is doing now, on every backend."""

from sandbox.tree import Tree
from tests.sandbox.containers import say, until

GATED = b"""
resource "terraform_data" "x" {
  provisioner "local-exec" {
    command = "cat gate"
  }
}
"""


async def ask_to_apply(workspace, shell):
    await workspace.write_file("main.tf", GATED)
    await shell.type("mkfifo gate; terraform apply\n")
    await shell.expect("Enter a value:")


async def resting(workspace):
    return not await workspace.working()


async def test_an_engine_works_only_between_its_question_and_its_end(workspace, shell):
    await ask_to_apply(workspace, shell)
    await until(lambda: resting(workspace))
    assert (await workspace.history()).commands[-1].exit_code is None
    await shell.type("yes\n")
    await shell.expect("Executing:")
    assert await workspace.working()
    await shell.type("\x1a")
    await shell.prompt()
    await until(lambda: resting(workspace))
    await shell.type("fg\n")
    await until(workspace.working)
    await say(workspace, "echo >gate")
    await shell.prompt()
    assert not await workspace.working()


async def test_the_state_is_locked_only_while_a_live_engine_holds_it(workspace, shell):
    assert (await workspace.history()).locked == ()
    await ask_to_apply(workspace, shell)
    for _ in range(2):  # looking must not loosen it
        assert (await workspace.history()).locked == ("lab/terraform.tfstate",)
        await workspace.capture()
    await say(workspace, "pkill -9 -x terraform")
    await shell.prompt()
    assert await workspace.read_file(".terraform.tfstate.lock.info")
    assert (await workspace.history()).locked == ()


async def test_a_restore_ends_a_running_command_and_brings_back_the_history(
    shared, workspace, shell
):
    await say(workspace, "terraform version")
    snapshot = await shared.snapshot()
    await ask_to_apply(workspace, shell)
    await shared.restore(snapshot)
    await shell.prompt()
    assert await workspace.history() == snapshot.history
    assert not await workspace.working()


async def test_commands_in_the_probe_are_not_the_students(shared):
    before = await shared.workspace.history()
    async with shared.probe.copy(Tree()) as probe:
        assert "Terraform v1.9.8" in await say(probe, "terraform version")
    assert await shared.workspace.history() == before
