"""Whatever goes wrong in one command, the next one works and nothing is left behind."""

import contextlib
import re

import pytest

from sandbox.guest.layout import RUN
from tests.sandbox.acceleration.watching import (
    IDENTITY,
    brokers,
    gone,
    journal,
    launchers,
    providers,
)
from tests.sandbox.containers import Shell, say

SLOW = b"""provider "aws" {
  endpoints { sns = "http://127.0.0.1:4599" }
}
resource "aws_sns_topic" "slow" { name = "slow" }
"""
SILENT_SERVER = """
import signal, socket
server = socket.create_server(("127.0.0.1", 4599))
print(flush=True)
call, _ = server.accept()
call.recv(1)
print(flush=True)
signal.pause()
"""


@contextlib.asynccontextmanager
async def in_mid_call(lab):
    """A terminal whose apply is waiting for the cloud. Afterwards, the mishap has left no trace."""
    await lab.write_file("main.tf", SLOW)
    shell = await Shell.open(lab)
    async with lab.start(["python3", "-c", SILENT_SERVER]) as server:
        listening = await server.read(0)
        await shell.type("terraform apply -auto-approve\n")
        await server.read(listening.end)
        yield shell
        for find in (providers, launchers, sockets):
            await gone(find, lab)
    await lab.write_file("main.tf", IDENTITY)
    await is_served(lab)


async def sockets(lab):
    return await say(lab, f"find {RUN} -name 'provider-*'")


async def is_served(lab):
    await journal(lab)
    await say(lab, "terraform plan")
    events = await journal(lab)
    assert (events["configured"], events["published"]) == (1, 0)


async def kill(lab, pids):
    assert pids
    await say(lab, f"kill -9 {' '.join(pids)}")


async def test_a_provider_is_dropped_after_ctrl_c(lab):
    async with in_mid_call(lab) as shell:
        await shell.type("\x03")
        printed = await shell.prompt()
        assert "Gracefully shutting down" in printed
        assert "Plugin did not respond" not in printed


@pytest.mark.parametrize("victims", [providers, brokers])
async def test_a_death_in_mid_call_fails_that_command_as_a_crashed_provider_does(lab, victims):
    async with in_mid_call(lab) as shell:
        await kill(lab, await victims(lab))
        assert re.search("Plugin did not respond|Request cancelled", await shell.prompt())


async def test_a_killed_engine_takes_its_provider_and_launcher_with_it(lab):
    async with in_mid_call(lab):
        engine = await say(lab, f"grep PPid /proc/{(await launchers(lab)).pop()}/status | cut -f2")
        await kill(lab, [engine])


@pytest.mark.parametrize("victims", [providers, brokers])
async def test_a_death_between_commands_goes_unnoticed(lab, victims):
    await lab.warm()
    await kill(lab, await victims(lab))
    await gone(providers, lab)
    await is_served(lab)


@pytest.mark.slow
async def test_a_broker_that_hangs_is_given_up_on(lab):
    await lab.warm()
    (broker,) = await brokers(lab)
    await say(lab, f"kill -STOP {broker}")
    await say(lab, "terraform providers schema -json | grep -o aws_caller_identity")
    await say(lab, f"kill -CONT {broker}")
    await is_served(lab)


async def test_full_scratch_folders_change_nothing(lab):
    try:
        await lab.run("for folder in /tmp /run; do cat /dev/zero >$folder/filling; done")
        await say(lab, "terraform plan")
        assert await providers(lab)
    finally:
        await say(lab, "rm /tmp/filling /run/filling")


async def test_a_request_for_logs_gets_the_published_provider_and_room_for_it(lab):
    await lab.warm()
    await journal(lab)
    logged = await say(lab, "TF_LOG_PROVIDER=trace terraform validate 2>&1 | grep -c tf_rpc=Valid")
    assert int(logged)
    assert (await journal(lab)).keys() == {"published"}
    await gone(providers, lab)
