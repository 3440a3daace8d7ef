"""The student's own Docker daemon, on every backend."""

import asyncio
import contextlib
import errno

import docker
import pytest

from sandbox.errors import Refused, SandboxError
from sandbox.guest import layout
from sandbox.spec import MIB, SandboxSpec
from sandbox.tree import Tree
from tests.sandbox import host
from tests.sandbox.containers import python, say, until
from tests.sandbox.docker.daemon import DOCKER, FETCH, SERVE, around_the_daemon


async def test_a_published_port_is_on_the_sandboxs_loopback(sandbox):
    assert "Welcome to nginx" in await say(sandbox.workspace, f"{FETCH} localhost:8080")
    async with sandbox.probe.copy(Tree()) as probe:
        assert "Welcome to nginx" in await say(probe, f"{FETCH} localhost:8080")


async def test_a_port_that_a_program_of_the_workspace_holds_cannot_be_published(sandbox):
    listen = ["socat", "-dd", "TCP-LISTEN:7777,bind=127.0.0.1,fork", "/dev/null"]
    async with sandbox.workspace.start(listen) as server:
        await server.read(0, "stderr")
        done = await sandbox.workspace.run("docker run --rm --publish 7777:80 nginx:1.22 true")
    assert b"7777: bind: address already in use" in done.stderr


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("docker pull nginx:0.1", b"Use one of its images: busybox:1.35"),
        ("docker run --rm --volume ~/lab:/lab nginx:1.22 true", b"cannot see your files"),
    ],
)
async def test_what_a_sandbox_cannot_do_is_refused_with_the_reason(sandbox, command, words):
    done = await sandbox.workspace.run(command)
    assert done.exit_code
    assert words in done.stderr


async def test_the_probe_reads_the_daemon_and_cannot_change_it(sandbox):
    before = await sandbox.cloud.position()
    async with sandbox.probe.copy(Tree()) as probe:
        assert await say(probe, "docker inspect --format '{{.State.Status}}' web") == "running"
        for command in "rm --force web", "exec web true", "pull busybox":
            assert b"A check may only read" in (await probe.run(f"docker {command}")).stderr
    assert await sandbox.cloud.position() == before


async def test_there_is_no_localstack_unless_the_lesson_has_aws(sandbox):
    assert "localstack" not in await say(sandbox.cloud.container, "ps -eo args; ls /opt/planlab")
    with pytest.raises(Refused, match="no AWS"):
        await sandbox.cloud.call("s3", "ListBuckets", {})


async def test_nothing_is_root_or_privileged_on_the_host(sandbox, backend):
    agents = host.agents(sandbox.id, backend)
    assert set(agents) == set(DOCKER.roles)
    inside = agents[layout.DOCKER_ROLE].children(recursive=True)
    assert {"dockerd", "nginx"} <= {process.name() for process in inside}
    for status in map(host.status, [*agents.values(), *inside]):
        assert "0" not in status["Uid"] + status["Gid"] + status["Groups"]
        assert (status["NoNewPrivs"], status["Seccomp"]) == (["1"], ["2"])
    assert {int(host.status(agent)["CapEff"][0], 16) for agent in agents.values()} == {0}
    if backend == "docker":
        with contextlib.closing(docker.from_env()) as engine:
            for found in engine.containers.list(filters={"label": f"planlab.sandbox={sandbox.id}"}):
                settings = found.attrs["HostConfig"]
                assert not any([settings["Privileged"], settings["CapAdd"], found.attrs["Mounts"]])
                loose = "seccomp=unconfined" in settings["SecurityOpt"]
                assert loose == (found.labels["planlab.role"] == layout.DOCKER_ROLE)


async def test_only_the_daemons_container_may_make_namespaces(sandbox):
    async with sandbox.probe.copy(Tree()) as probe:
        for container in sandbox.workspace, sandbox.cloud.container, probe:
            done = await container.run("unshare --map-root-user true")
            assert b"Operation not permitted" in done.stderr
    daemon = around_the_daemon(sandbox)
    await say(daemon, "unshare --map-root-user true")
    assert b"not permitted" in (await daemon.run("unshare --map-root-user --cgroup true")).stderr
    refusal = await python(
        daemon,
        """
        import socket
        socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE).close()
        try:
            socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, 12)  # the firewall
        except OSError as error:
            print(error.errno)
        """,
    )
    assert int(refusal) == errno.EPROTONOSUPPORT


async def test_a_container_cannot_use_up_the_hosts_namespaces(sandbox):
    run = "docker run --rm --security-opt seccomp=unconfined nginx:1.22 unshare --user true"
    assert b"No space left" in (await sandbox.workspace.run(run)).stderr


async def test_the_loosest_container_has_no_route_out_and_no_file_of_the_host(sandbox, tmp_path):
    (file := tmp_path / "canary").touch()
    async with await asyncio.start_server(lambda _, w: w.close(), "127.0.0.1") as server:
        port = server.sockets[0].getsockname()[1]
        look = f"""
            tail -n +2 /proc/net/route | cut -f 1
            nc 127.0.0.1 {port} </dev/null 2>/dev/null && echo reached
            test -e /outer{file} && echo seen
            test -d /outer/opt/planlab && echo toolchain
        """
        run = ["docker", "run", "--rm", "--network=host", "--volume=/:/outer:ro", "nginx:1.22"]
        assert (await say(sandbox.workspace, [*run, "sh", "-c", look])).split() == [
            "docker0",
            "toolchain",
        ]
    assert await say(around_the_daemon(sandbox), "tail -n +2 /proc/net/route") == ""


async def test_containers_share_the_limits_of_the_daemons_own(sandbox, any_fleet, backend):
    if reason := any_fleet.backend.unenforced:
        pytest.skip(reason)
    agent = host.agents(sandbox.id, backend)[layout.DOCKER_ROLE]
    nginx = next(each for each in agent.children(recursive=True) if each.name() == "nginx")
    assert host.cgroups(nginx) == host.cgroups(agent)
    assert (host.cgroups(agent)["pids"] / "pids.max").read_text() == "512\n"
    hog = "docker run --rm nginx:1.22 dd if=/dev/zero of=/dev/null bs=600M count=1"
    assert (await sandbox.workspace.run(hog)).exit_code == 137
    size = await say(sandbox.workspace, "docker exec web stat -fc '%b %S' /")
    blocks, block = map(int, size.split())
    assert blocks * block == 256 * MIB


async def test_a_snapshot_brings_back_the_very_same_container(sandbox):
    workspace, ids = sandbox.workspace, "docker ps --all --no-trunc --format '{{.ID}} {{.State}}'"
    await say(
        workspace, "docker exec web sh -c 'echo kept >/usr/share/nginx/html/note; rm /bin/vi'"
    )
    await say(workspace, "docker create --name idle nginx:1.22")
    before, snapshot = await say(workspace, ids), await sandbox.snapshot()
    assert len(snapshot.cloud) < 200_000
    position = await sandbox.cloud.position()
    await say(workspace, "docker rm --force web idle; docker volume create later")
    assert await sandbox.cloud.position() > position

    await sandbox.restore(snapshot)
    assert await say(workspace, ids) == before
    assert await say(workspace, f"{FETCH} localhost:8080/note") == "kept"
    assert await say(workspace, "docker volume ls --quiet; docker exec web test ! -e /bin/vi") == ""


@pytest.mark.slow
async def test_a_snapshot_leaves_out_a_file_past_its_limit_and_keeps_the_rest(sandbox):
    write = "echo small >/small; head -c 20000000 /dev/urandom >/large"
    await say(sandbox.workspace, ["docker", "exec", "web", "sh", "-c", write])
    snapshot = await sandbox.snapshot()
    await say(sandbox.workspace, "docker rm --force web")
    await sandbox.restore(snapshot)
    assert await say(sandbox.workspace, "docker exec web sh -c 'cat /small; test ! -e /large'")


@pytest.mark.slow
async def test_a_daemon_that_is_killed_comes_back_with_its_containers_stopped(sandbox):
    await say(around_the_daemon(sandbox), "kill -9 $(pidof dockerd)")

    async def stopped():
        with contextlib.suppress(SandboxError):
            return not (await sandbox.cloud.inspect("container", "web"))["State"]["Running"]

    await until(stopped)
    assert "nginx" in await say(sandbox.workspace, f"docker start web && {FETCH} localhost:8080")


async def test_the_lease_ends_the_daemon_and_its_containers(any_fleet):
    sandbox = await any_fleet.start(DOCKER, lease=300)
    try:
        await say(sandbox.workspace, f"{SERVE} && docker update --restart always web")
        footprint = host.Footprint(sandbox.id, any_fleet, containers=4)
        assert any("nginx" in str(each) for each in footprint.left())
        await sandbox.lease(0.1)
        await until(lambda: not footprint.left())
    finally:
        await any_fleet.destroy(sandbox.id)


@pytest.mark.slow
async def test_aws_and_docker_go_back_together(fleet):
    async with fleet.sandbox(SandboxSpec(docker=True)) as sandbox:
        await say(sandbox.workspace, f"{SERVE} && aws s3 mb s3://kept")
        snapshot = await sandbox.snapshot()
        await say(sandbox.workspace, "docker rm --force web && aws s3 rb s3://kept")
        await sandbox.restore(snapshot)
        await say(sandbox.workspace, f"{FETCH} localhost:8080 && aws s3 ls s3://kept")
        await sandbox.cloud.restore(sandbox.cloud.lasting(snapshot.cloud))
        assert await say(sandbox.workspace, "aws s3 ls s3://kept && docker ps --all --quiet") == ""
