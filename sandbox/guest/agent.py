"""Process 1 of each container. It takes one argument: the JSON that `Orders` describes."""

import asyncio
import contextlib
import json
import os
import socket
import stat
import struct
import sys
from typing import TypedDict

from sandbox.guest import (
    confinement,
    environment,
    files,
    home,
    layout,
    lease,
    memory,
    no_localstack,
    relock,
    requests,
)
from sandbox.guest.broker.activation import Activation
from sandbox.guest.docker import relay
from sandbox.guest.editing import Editing
from sandbox.guest.events import Events
from sandbox.guest.history import History
from sandbox.guest.keeper import Keeper
from sandbox.guest.processes import Processes
from sandbox.guest.programs import Programs


class Orders(TypedDict):
    role: str
    key_hash: str
    workdir: str
    lease: float
    services: list[str]
    provider_idle: float
    roles: list[str]
    has_aws: bool


class Agent:
    """What every role does."""

    def __init__(self, orders: Orders) -> None:
        self.orders = orders
        self.workdir = os.path.join(layout.HOME, orders["workdir"])
        self.home = home.Home()
        self.events = Events()
        self.processes = Processes()
        self.programs = programs = Programs(self.processes, self.workdir, self.events.stir)
        self.relays: list[int] = []
        self.methods: requests.Methods = {
            "read_file": self.read_file,
            "write_file": self.write_file,
            "capture": self.home.capture,
            "restore": self.restore,
            "start": programs.start,
            "read": programs.read,
            "write": programs.write,
            "wait": programs.wait,
            "forget": programs.forget,
        }
        os.makedirs(self.workdir, exist_ok=True)
        os.makedirs(layout.RUN, exist_ok=True)

    async def read_file(self, path: str) -> bytes:
        return files.read(files.locate(self.workdir, path))

    async def write_file(
        self, path: str, data: bytes, executable: bool, expected: list[str] | None
    ) -> None:
        files.save(files.locate(self.workdir, path), data, executable, expected)
        self.events.stir()

    async def restore(self, entries: relock.Entries, skipped: list[str]) -> None:
        home.restore(entries, skipped)
        self.events.stir()

    async def listen(self, more: requests.Methods) -> None:
        """On the socket that the backend handed over as standard input, or else on a file."""
        methods = {**self.methods, **more}

        async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            peer = writer.get_extra_info("socket").getsockopt(
                socket.SOL_SOCKET, socket.SO_PEERCRED, 12
            )
            with contextlib.ExitStack() as stack:

                def admitted() -> None:
                    self.relays.append(pid := struct.unpack_from("i", peer)[0])
                    stack.callback(self.relays.remove, pid)

                await requests.serve(methods, self.orders["key_hash"], admitted, reader, writer)

        if stat.S_ISSOCK(os.fstat(0).st_mode):
            listener = socket.socket(fileno=os.dup(0))
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        else:
            listener = socket.socket(socket.AF_UNIX)
            listener.bind(layout.AGENT_SOCKET)
            os.chmod(layout.AGENT_SOCKET, 0o660)  # the backend's relay is another user of our group
        server = await asyncio.start_server(serve, sock=listener, limit=1 << 20)
        await server.serve_forever()


async def cloud(agent: Agent) -> None:
    deadline = lease.Lease(agent.orders["lease"])
    has_aws = agent.orders["has_aws"]
    ask = Keeper(agent.processes, agent.orders["services"]).ask if has_aws else no_localstack.ask
    if environment.HAS_YANDEX:
        from sandbox.guest.yandex.service import Service  # most sandboxes need not wait for it

        await (simulator := Service()).listen()
        ask = simulator.ask
    await lease.hold_lifelines(len(agent.orders["roles"]) - 1)
    await agent.listen({"lease": deadline.renew, "localstack": ask})


async def docker(agent: Agent) -> None:
    from sandbox.guest.docker import daemon, ports  # most sandboxes need not wait for these

    kept = daemon.Daemon(agent.processes, lambda: agent.processes.sweep(lambda: agent.relays))
    await lease.join_lifeline()
    methods: requests.Methods = {
        "ready": kept.ready,
        "revision": kept.revision,
        "changed": kept.changed,
        "inspect": kept.inspect,
        "snapshot": kept.snapshot,
        "restore": kept.restore,
    }
    await asyncio.gather(kept.keep(), ports.hand_out(), agent.listen(methods))


async def workspace(agent: Agent) -> None:
    await lease.join_lifeline()
    Activation(agent.processes, agent.orders["provider_idle"])
    history = History(agent.home, agent.programs, agent.events.emit)

    editing = Editing(agent.workdir, agent.events.stir)

    async def restore_work(entries: relock.Entries, skipped: list[str]) -> None:
        await agent.restore(relock.relocked(entries), skipped)

    methods: requests.Methods = {
        "terminal": agent.programs.terminal,
        "terminals": agent.programs.terminals,
        "peek": agent.programs.peek,
        "make_folder": editing.make_folder,
        "move": editing.move,
        "remove": editing.remove,
        "resize": agent.programs.resize,
        "history": history.report,
        "restore_history": history.restore,
        "restore_work": restore_work,
        "working": history.working,
        "memory_kills": memory.kills,
        "found_by": history.rehearsals.files,
        "printed_by": history.rehearsals.printed,
        "events": agent.events.follow,
    }
    async with await asyncio.start_unix_server(history.record, layout.SHIM_SOCKET):
        await asyncio.gather(agent.events.watch_files(), agent.listen(methods))


async def probe(agent: Agent) -> None:
    broker = Activation(agent.processes, agent.orders["provider_idle"] / 2)

    async def sweep() -> None:
        await agent.processes.sweep(lambda: {*agent.relays, *broker.processes()})

    async def reset(mark: str) -> None:
        await sweep()
        home.wipe()
        agent.programs.variables = environment.VARIABLES | environment.marked(mark)

    await lease.join_lifeline()
    await agent.listen({"sweep": sweep, "reset": reset})


async def main(orders: Orders) -> None:
    role = orders["role"]
    confinement.confine(nesting=role == layout.DOCKER_ROLE)
    if layout.DOCKER_ROLE in orders["roles"] and role in ("workspace", "probe"):
        await relay.listen(read_only=role == "probe")
    parts = {"cloud": cloud, "workspace": workspace, "probe": probe, layout.DOCKER_ROLE: docker}
    await parts[role](Agent(orders))


if __name__ == "__main__":
    asyncio.run(main(json.loads(sys.argv[1])))
