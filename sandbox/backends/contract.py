"""What a backend is asked to run, and what it must be able to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from sandbox.backends.start_log import StartLog
from sandbox.connection import Stream
from sandbox.toolchain.layers import Layer


@dataclass(frozen=True)
class Blueprint:
    """Containers on one loopback, each with its own processes, mounts and limits."""

    id: str
    layers: Sequence[Layer]
    """The first is the root."""
    commands: Mapping[str, Sequence[str]]
    """Process 1 for each role. When it ends, its container must vanish. The first owns the
    network."""
    env: Mapping[str, str]
    memory: Mapping[str, int]
    scratch: Mapping[str, Mapping[str, int]]
    """For each role, the size of each writable folder."""
    cpus: float
    processes: int


class Backend(Protocol):
    """Sees only the sandboxes of the installation that it was made for."""

    name: str
    unenforced: str | None
    """Why the limits on memory, CPU and processes cannot be enforced here, if they cannot."""

    async def load(self, layers: Sequence[Layer]) -> None:
        """Do the slow work that `create` needs for these layers, once."""

    async def create(self, blueprint: Blueprint, log: StartLog) -> None:
        """Start the containers, and have `log` listen to their standard error."""

    async def connect(self, id: str, role: str) -> Stream:
        """Raises SandboxGone."""

    async def running(self) -> set[str]:
        """Every sandbox of which something is left."""

    async def destroy(self, id: str) -> None:
        """Returns once nothing of the sandbox is left."""

    async def close(self) -> None: ...
