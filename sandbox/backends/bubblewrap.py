"""The command lines that nest a sandbox's containers inside one network namespace.

keeper      on the host: waits, then removes what the sandbox left
  view      only for root: shows the layers, wherever they lie, and drops to another user
    outer   the network and a process namespace, which end with any of the containers
      the containers, each with its own user, process, mount and IPC namespaces
"""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from sandbox.backends.contract import Blueprint
from sandbox.guest import layout
from sandbox.toolchain.layers import Layer

_INSIDE = "/usr/bin/bwrap"


def outer(layers: Sequence[Layer], command: Sequence[str]) -> list[str]:
    root, *others = layers
    view = ["--ro-bind", str(root.path), "/"]
    if not all(layer.mount.startswith(layout.OPT) for layer in others):
        view = _in_pieces(root)
    view += ["--tmpfs", layout.OPT]
    for layer in others:
        view += ["--dir", layer.mount, "--ro-bind", str(layer.path), layer.mount]
    view += ["--remount-ro", layout.OPT, "--remount-ro", "/", "--dev-bind", "/dev", "/dev"]
    program = str(root.path / _INSIDE.lstrip("/"))
    # Root of a namespace of its own, and nobody special outside: it may set up its own network.
    apart = ["--unshare-all", "--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL"]
    # Under bubblewrap's own process 1, the namespace would last until its last process had ended.
    inside = ["--as-pid-1", "--proc", "/proc", "--chdir", "/", "--", *command]
    if os.geteuid() != 0:
        return [program, *apart, *view, *inside]
    return [
        *(program, *view, "--bind", "/proc", "/proc", "--chdir", "/", "--"),
        *("/usr/bin/unshare", "--setuid", str(layout.UID), "--setgid", str(layout.UID)),
        *(_INSIDE, *apart, "--dev-bind", "/", "/", *inside),
    ]


def _in_pieces(root: Layer) -> list[str]:
    """The root, with room beside its folders for a layer that it has no place for."""
    view = []
    for path in sorted(root.path.iterdir()):
        piece = ("--symlink", path.readlink()) if path.is_symlink() else ("--ro-bind", path)
        view += [*map(str, piece), f"/{path.name}"]
    return view


def container(blueprint: Blueprint, role: str) -> list[str]:
    command = [_INSIDE, "--unshare-all", "--share-net", "--unshare-user"]
    command += [] if role == layout.DOCKER_ROLE else ["--disable-userns"]
    command += ["--uid", str(layout.UID), "--gid", str(layout.UID), "--cap-drop", "ALL"]
    command += ["--hostname", layout.HOSTNAME, "--as-pid-1", "--new-session", "--clearenv"]
    command += ["--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"]
    for folder, size in blueprint.scratch[role].items():
        command += ["--size", str(size), "--tmpfs", folder]
    for name, value in blueprint.env.items():
        command += ["--setenv", name, value]
    return [*command, "--remount-ro", "/dev", "--", *blueprint.commands[role]]


def supervisor(
    blueprint: Blueprint, listeners: Mapping[str, int], cgroups: Mapping[str, Sequence[int]]
) -> list[str]:
    """Each container joins its cgroups, and keeps one descriptor: its socket, as standard input."""
    every = [*listeners.values(), *(fd for fds in cgroups.values() for fd in fds)]
    close = " ".join(f"{fd}>&-" for fd in every)
    lines = ["set -e", "echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start"]
    for role in blueprint.commands:
        join = "".join(f"echo 0 >&{fd}; " for fd in cgroups.get(role, ()))
        command = shlex.join(container(blueprint, role))
        lines.append(f"({join}exec {command} <&{listeners[role]} {close}) &")
    return ["/bin/bash", "-c", "\n".join([*lines, f"exec {close}", "wait -n"])]


def cleanup(folder: Path, cgroups: Sequence[Path]) -> str:
    """A script. A cgroup can be removed only once the kernel has seen off its last process."""
    return f"""
        for cgroup in {shlex.join(map(str, cgroups))}; do
            for _ in {{1..1000}}; do
                rmdir "$cgroup" 2>/dev/null || [ ! -e "$cgroup" ] && break
                sleep 0.01
            done
        done
        rm -rf {shlex.quote(str(folder))}
    """
