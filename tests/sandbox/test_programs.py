"""Commands, terminals and events."""

import asyncio
import contextlib
import random

import pytest

from sandbox.container import MAX_OUTPUT
from sandbox.errors import FileMissing
from sandbox.guest.output import SCROLLBACK
from tests.sandbox.containers import SMALL, Shell, say, until


async def test_a_command_gives_its_streams_and_status(container):
    done = await container.run("cat; pwd; echo $X >&2; exit 3", stdin=b"in ", env={"X": "ы"})
    assert (done.exit_code, done.stdout) == (3, b"in /home/student/lab\n")
    assert done.stderr.decode() == "ы\n"
    assert not done.timed_out
    assert not done.truncated


async def test_a_missing_folder_or_program_is_named(workspace):
    with pytest.raises(FileMissing, match="nowhere"):
        await workspace.run("true", directory="nowhere")
    with pytest.raises(FileMissing, match="nothing"):
        await workspace.run(["nothing"])


async def test_large_input_and_output_pass_whole(workspace):
    data = random.Random(1).randbytes(20 << 20)
    assert (await workspace.run(["cat"], stdin=data)).stdout == data


async def test_input_that_is_never_read_does_no_harm(workspace):
    assert await say(workspace, "echo done", stdin=bytes(MAX_OUTPUT + 1)) == "done"


async def test_output_past_the_limit_is_cut_and_marked(workspace):
    done = await workspace.run(f"head -c {MAX_OUTPUT + 5000} /dev/zero")
    assert (done.exit_code, len(done.stdout), done.truncated) == (0, MAX_OUTPUT, True)


async def gone(workspace, name):
    return (await workspace.run(["pgrep", "-x", name])).exit_code == 1


async def test_a_time_out_ends_a_command_and_its_children(workspace):
    done = await workspace.run("trap '' TERM; sleep 600 & sleep 600", timeout=0.5)
    assert (done.timed_out, done.exit_code) == (True, 137)
    await until(lambda: gone(workspace, "sleep"))


async def test_a_cancelled_command_is_ended(workspace):
    running = asyncio.create_task(workspace.run(["sleep", "600"]))
    await say(workspace, "until pgrep -x sleep; do :; done")
    running.cancel()
    await until(lambda: gone(workspace, "sleep"))


async def test_a_background_process_neither_holds_a_command_nor_dies_with_it(workspace):
    script = "mkfifo go; (cat go; head -c 5M /dev/zero && touch wrote) & echo started"
    assert await say(workspace, script) == "started"
    await say(workspace, "echo >go; until [ -e wrote ]; do sleep 0.02; done", timeout=60)


async def test_orphans_are_reaped(workspace):
    orphan = await say(workspace, "(sleep 0.05 & echo $!)")
    await say(workspace, f"while [ -e /proc/{orphan} ]; do sleep 0.02; done", timeout=60)


async def test_a_terminal_is_resized(shell):
    assert await shell.run("stty size") == "24 80"
    await shell.program.resize(132, 50)
    await shell.type("stty size\n")
    await shell.expect("50 132")


async def test_backspace_takes_back_a_whole_letter(shell, workspace):
    assert await shell.run("echo приветы\x7f | wc -m") == "7"
    await shell.type("echo $((6 * 7)); head -1 >typed\n")
    await shell.expect("42")
    await shell.run("мирз\x7f")
    assert (await workspace.read_file("typed")).decode() == "мир\n"


@pytest.mark.parametrize(("key", "status"), [("\x03", "130"), ("\x1c", "131")])
async def test_a_key_interrupts_a_program(shell, key, status):
    await shell.type("tr a-z A-Z\nrunning\n")
    await shell.expect("RUNNING")
    await shell.type(key)
    await shell.prompt()
    assert await shell.run("echo $?") == status


async def test_a_shell_that_exits_is_started_anew(workspace):
    shell = await Shell.open(workspace, "short")
    await shell.type("old=yes; exit 7\n")
    assert (await shell.program.wait()).exit_code == 7
    assert b"exit" in b"".join([data async for data in shell.program.output()])
    assert await (await Shell.open(workspace, "short")).run("echo ${old:-no}") == "no"


async def test_a_reader_loses_nothing_of_a_flood(shell):
    await shell.type("stty -opost; seq 300000; exit\n")
    seen = b"".join([data async for data in shell.program.output()])
    assert b"".join(b"%d\n" % n for n in range(1, 300_001)) in seen


async def test_a_flood_waits_for_a_slow_reader_and_runs_on_once_it_has_left(shell, workspace):
    await shell.type("head -c 2M /dev/zero; touch flooded\n")
    await shell.expect("\0")
    assert await say(workspace, "sleep 0.5; ls") == ""
    await say(workspace, "until [ -e flooded ]; do sleep 0.1; done", timeout=60)
    kept = await shell.program.read(0)
    assert kept.start == pytest.approx((2 << 20) - SCROLLBACK, abs=100_000)


async def take(workspace, after, last):
    taken = []
    async with asyncio.timeout(60), contextlib.aclosing(workspace.events(after)) as events:
        async for event in events:
            taken.append(event)
            if last(event):
                break
    return taken


async def test_events_are_numbered_and_replayed(workspace):
    await say(workspace, "terraform version")
    first = await take(workspace, 0, lambda event: event.kind == "command-ended")
    assert "command-started" in [event.kind for event in first]
    assert [event.number for event in first] == list(range(1, len(first) + 1))
    assert await take(workspace, 1, lambda event: event == first[-1]) == first[1:]


async def test_a_file_written_in_silence_is_noticed(any_fleet):
    sandbox = await any_fleet.start(SMALL, lease=120)
    try:
        await say(sandbox.workspace, "(sleep 0.5; touch main.tf) &>/dev/null &")
        (event,) = await take(sandbox.workspace, 0, lambda event: True)
        assert event.kind == "files-changed"
        assert await sandbox.workspace.read_file("main.tf") == b""
    finally:
        await any_fleet.destroy(sandbox.id)
