"""A sandbox as the host sees it, without planlab's help."""

import contextlib
import json
import os
from pathlib import Path

import docker
import psutil

from sandbox.options import FleetOptions
from tests.sandbox.containers import until

_CGROUPS = Path("/sys/fs/cgroup")


def agents(id, backend):
    """Each role's process 1."""
    if backend == "docker":
        with contextlib.closing(docker.from_env()) as engine:
            found = engine.containers.list(filters={"label": f"planlab.sandbox={id}"})
            return {
                c.labels["planlab.role"]: psutil.Process(c.attrs["State"]["Pid"]) for c in found
            }
    return {
        json.loads(line[-1])["role"]: process
        for process, line in _local_processes(id)
        if line[:1] == ["/usr/bin/python3"] and "sandbox.guest.agent" in line
    }


def _local_processes(id):
    found = {}
    for keeper in psutil.process_iter(["cmdline"]):
        if (keeper.info["cmdline"] or [""])[-1].endswith(f"-{id}"):
            for process in (keeper, *keeper.children(recursive=True)):
                with contextlib.suppress(psutil.Error):
                    found[process] = process.cmdline()
    return found.items()


def borrow_cache(folder):
    """A cache that has the real one's layers, and keeps to itself those that a test builds."""
    (folder / "layers").mkdir(parents=True)
    for layer in (FleetOptions().cache / "layers").glob("[!.]*"):
        (folder / "layers" / layer.name).symlink_to(layer)
    return folder


def status(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return {name: value.split() for name, _, value in (line.partition(":") for line in lines)}


def cgroups(process):
    """The folder for each controller."""
    folders = {}
    for line in Path(f"/proc/{process.pid}/cgroup").read_text().splitlines():
        _, names, path = line.split(":", 2)
        for name in ("cpu", "memory", "pids"):
            if name in names.split(","):
                folders[name] = _CGROUPS / name / path.lstrip("/")
            elif not names:
                folders.setdefault(name, _CGROUPS / path.lstrip("/"))
    return folders


async def throttling(process):
    """Returns once the kernel has held back the process's group again."""
    statistics = cgroups(process)["cpu"] / "cpu.stat"

    def count():
        return int(dict(map(str.split, statistics.read_text().splitlines()))["nr_throttled"])

    before = count()
    await until(lambda: count() > before + 1)


class Footprint:
    """All that a running sandbox has on the host."""

    def __init__(self, id, fleet, containers=3):
        self._id, self._backend = id, fleet.backend.name
        first = agents(id, self._backend).values()
        assert len(first) == containers
        self._processes = {p for agent in first for p in (agent, *agent.children(recursive=True))}
        self._processes |= {process for process, _ in _local_processes(id)}
        limited = [] if fleet.backend.unenforced else first
        self._paths = [folder for agent in limited for folder in cgroups(agent).values()]
        self._names = [id, *self._containers()]

    def left(self):
        mounts = Path("/proc/mounts").read_text().splitlines()
        return [
            *filter(_is_alive, self._processes),
            *filter(os.path.exists, self._paths),
            *(mount for mount in mounts if any(name in mount for name in self._names)),
            *(FleetOptions().cache / "run").glob(f"*{self._id}*"),
            *self._containers(),
        ]

    def _containers(self):
        if self._backend != "docker":
            return []
        with contextlib.closing(docker.from_env()) as engine:
            label = {"label": f"planlab.sandbox={self._id}"}
            return [found["Id"] for found in engine.api.containers(all=True, filters=label)]


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
