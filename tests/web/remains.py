"""What a sandbox has on the host, seen without planlab's help."""

import contextlib
import os
import re
import tempfile
from pathlib import Path

import docker
import psutil

PROVIDER = r"\S*/terraform-provider-aws_"
LOCALSTACK = r"\S*python.* -m sandbox\.guest\.localstack"


def processes(sandbox):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            groups = Path(f"/proc/{process.pid}/cgroup").read_text()
            if sandbox in groups or sandbox in " ".join(process.cmdline()):
                found += [process, *process.children(recursive=True)]
    return list(set(found))


def kill(victims):
    assert victims
    for process in victims:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


def running(sandbox, pattern):
    """The sandbox's processes whose command line matches `pattern` from its start."""
    found = []
    for process in processes(sandbox):
        with contextlib.suppress(psutil.Error):
            if re.match(pattern, " ".join(process.cmdline())):
                found.append(process)
    return found


def names(server, sandbox):
    """What the sandbox's processes are found by. Docker knows only its containers' ids."""
    if server.settings["backend"] != "docker":
        return [sandbox]
    with contextlib.closing(docker.from_env()) as engine:
        label = {"label": f"planlab.sandbox={sandbox}"}
        return [container["Id"] for container in engine.api.containers(filters=label)]


def remains(server, sandbox):
    """Every container, process, mount and file that bears the sandbox's id."""
    found = [*processes(sandbox)]
    found += [line for line in Path("/proc/mounts").read_text().splitlines() if sandbox in line]
    for top in (server.data, tempfile.gettempdir(), "/run", "/dev/shm"):
        for pattern in (f"*{sandbox}*", f"planlab*/*{sandbox}*", f"planlab*/*/*{sandbox}*"):
            found += Path(top).glob(pattern)
    found += [folder for folder, _, _ in os.walk("/sys/fs/cgroup") if sandbox in folder]
    if server.settings["backend"] == "docker":
        with contextlib.closing(docker.from_env()) as engine:
            label = {"label": f"planlab.sandbox={sandbox}"}
            found += engine.api.containers(all=True, filters=label)
            found += engine.api.volumes(filters=label)["Volumes"] or []
    return found
