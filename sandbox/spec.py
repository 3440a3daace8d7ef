"""What a sandbox holds, and what it may use."""

from dataclasses import dataclass

MIB = 1024 * 1024


@dataclass(frozen=True)
class SandboxSpec:
    """The part of a sandbox that a lesson chooses. Names are those of `toolchain.releases`."""

    engines: tuple[str, ...] = ("terraform 1.9",)
    providers: tuple[str, ...] = ("aws 5",)
    localstack: str = "4.14"
    services: tuple[str, ...] = ()
    memory: int = 1024 * MIB
    """Bytes that the workspace may use, and likewise the cloud."""
    workdir: str = "lab"
    """The folder under the home folder where shells and commands start."""


@dataclass(frozen=True)
class Limits:
    """The part of a sandbox that the operator chooses. Each limit is per container."""

    cpus: float = 2.0
    processes: int = 512
    disk: int = 128 * MIB
    probe_memory: int = 1024 * MIB
