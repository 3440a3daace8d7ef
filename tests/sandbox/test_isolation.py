"""What each container can see and reach, on every backend."""

import asyncio
import secrets

import pytest

from sandbox.guest import layout
from sandbox.tree import Entry, Tree
from tests.sandbox import host
from tests.sandbox.containers import SMALL, python, say


async def test_no_process_is_root_or_privileged_as_the_host_sees_it(shared, backend, shell):
    agents = host.agents(shared.id, backend)
    assert set(agents) == set(layout.ROLES)
    children = [child for agent in agents.values() for child in agent.children(recursive=True)]
    assert "bash" in [child.name() for child in children]
    for status in map(host.status, [*agents.values(), *children]):
        assert "0" not in status["Uid"] + status["Gid"] + status["Groups"]
        assert {int(status[f"Cap{kind}"][0], 16) for kind in ("Inh", "Prm", "Eff", "Amb")} == {0}
        assert status["NoNewPrivs"] == ["1"]
        assert status["Seccomp"] == ["2"]


async def test_a_program_cannot_make_itself_root_of_a_namespace(container):
    done = await container.run("unshare --map-root-user true")
    assert b"Operation not permitted" in done.stderr


async def test_only_the_scratch_folders_can_be_written(container):
    for folder in ("/", "/etc", "/usr/bin", "/home", layout.OPT, layout.GUEST, layout.LOCALSTACK):
        assert b"Read-only file system" in (await container.run(f"touch {folder}/x")).stderr
    assert (await container.run("touch /dev/x")).exit_code == 1
    await say(container, "for folder in ~ /tmp /dev/shm; do touch $folder/x; rm $folder/x; done")


async def test_a_program_inherits_no_descriptor_and_no_ignored_signal(container):
    assert (await say(container, ["ls", "/proc/self/fd"])).split() == ["0", "1", "2", "3"]
    masks = await say(container, ["grep", "-E", "^Sig(Ign|Blk)", "/proc/self/status"])
    assert {int(mask, 16) for mask in masks.split()[1::2]} == {0}


async def test_loopback_is_the_only_network(container):
    # Some kernels put idle tunnel devices into every namespace. They have no route.
    flags = await python(
        container,
        """
        import fcntl, socket
        for _, name in socket.if_nameindex():
            if fcntl.ioctl(socket.socket(), 0x8913, name.encode().ljust(40, b"\\0"))[16] & 1:
                print(name)
        """,
    )
    assert flags == "lo"
    routes = await say(container, "tail -n +2 /proc/net/route; cat /proc/net/ipv6_route || true")
    assert all("lo" in route.split() for route in routes.splitlines())


async def reaches(container, port):
    return (await container.run(f": </dev/tcp/127.0.0.1/{port}")).exit_code == 0


async def test_the_hosts_loopback_is_out_of_reach(container):
    async with await asyncio.start_server(lambda _, w: w.close(), "127.0.0.1") as server:
        assert not await reaches(container, server.sockets[0].getsockname()[1])


CANARY = secrets.token_hex()


@pytest.fixture(scope="module")
async def neighbour(any_fleet, tmp_path_factory):
    """Started while the server has a secret, and itself serving on port 7777."""
    file = tmp_path_factory.mktemp("host") / "canary"
    file.write_text(CANARY)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CANARY", CANARY)
        sandbox = await any_fleet.start(SMALL, lease=600)
    listen = ["socat", "-dd", "TCP-LISTEN:7777,bind=127.0.0.1,fork", "/dev/null"]
    async with sandbox.workspace.start(listen) as server:
        await server.read(0, "stderr")
        yield sandbox, file
    await any_fleet.destroy(sandbox.id)


async def test_another_sandbox_is_out_of_reach(container, neighbour):
    assert await reaches(neighbour[0].cloud.container, 7777)
    assert not await reaches(container, 7777)


async def test_no_file_or_variable_of_the_host_shows(neighbour, backend):
    sandbox, file = neighbour
    look = f"env; cat {file} /proc/*/environ /proc/*/cmdline; ls /root /var {file.parent}"
    async with sandbox.probe.copy(Tree()) as probe:
        for container in (sandbox.workspace, sandbox.cloud.container, probe):
            done = await container.run(look)
            assert b"HOME=/home/student" in done.stdout
            assert CANARY.encode() not in done.stdout
            assert done.stderr.count(b"No such file") >= 4


async def test_containers_see_neither_processes_nor_files_of_each_other(shared):
    async with shared.probe.copy(Tree()) as probe:
        containers = {
            "workspace": shared.workspace,
            "probe": probe,
            "cloud": shared.cloud.container,
        }
        for role, container in containers.items():
            await say(container, f"touch {{~,/tmp,/run,/dev/shm}}/of-{role}")
            await say(container, f"(exec -a of-{role} bash -c 'sleep 600; :') &>/dev/null &")
        for role, container in containers.items():
            files = await say(container, "find ~ /tmp /run /dev/shm -name 'of-*' -printf '%f '")
            assert files.split() == [f"of-{role}"] * 4
            running = await say(container, "ps -eo args")
            assert [other for other in containers if f"of-{other}" in running] == [role]
            assert running.count("sandbox.guest.agent") == 1


async def test_killing_everything_ends_neither_the_agent_nor_the_connection(shared, workspace):
    waiting = asyncio.ensure_future(anext(workspace.events(after=10**9)))
    assert await say(workspace, "kill -9 -1; kill -9 1; kill -STOP 1; kill -INT 1; echo on") == "on"
    await shared.lease(600)
    assert await say(workspace, "echo still") == "still"
    assert not waiting.done()
    waiting.cancel()


async def test_the_agents_memory_and_descriptors_are_closed_to_programs(container):
    done = await container.run("cat /proc/1/environ; readlink -v /proc/1/fd/0")
    assert done.stderr.count(b"Permission denied") == 2


async def test_a_probe_leaves_no_process_and_no_file(shared):
    tree = Tree(entries={"lab/main.tf": Entry(kind="file", data=b"# mine")})
    async with shared.probe.copy(tree) as probe:
        assert await say(probe, "cat main.tf") == "# mine"
        await say(
            probe,
            """
            set -e
            setsid nohup sleep 600 &>/dev/null &
            for top in ~ /tmp /dev/shm /run /run/planlab; do
                mkdir -p $top/left/deep; touch $top/left/deep/file; chmod 0 $top/left{/deep,}
            done
            chmod 500 ~
            """,
        )
        assert (await probe.run("ipcmk -M 4096")).exit_code == 1
    assert await say(probe, "find ~ /tmp /dev/shm /run -type f") == ""
    assert "sleep" not in await say(probe, "ps -eo comm")
    async with shared.probe.copy(Tree()) as probe:
        assert await say(probe, "find ~ /tmp /dev/shm /run -name left") == ""
