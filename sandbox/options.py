"""What an operator can choose about sandboxes."""

from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path
from pydantic import BaseModel, ByteSize, DirectoryPath, Field

from sandbox.spec import MIB


class FleetOptions(BaseModel):
    backend: Literal["auto", "local", "docker"] = Field(
        "auto", description="`auto` takes Docker if an engine answers, and otherwise `local`."
    )
    cache: Path = Field(
        default_factory=lambda: user_cache_path("planlab"),
        description="The folder for the toolchain.",
    )
    added: DirectoryPath | None = Field(
        None, description="A folder with `providers/` and `modules/` to offer in every sandbox."
    )
    docker_lessons: bool | None = Field(
        None,
        description="Offer lessons that have a Docker daemon. Unset, a server offers them only if"
        " it is for this machine alone.",
    )
    debian_mirror: str | None = Field(
        None,
        pattern=r"^(https?|file):",
        description="Where to get the Docker daemon, if not from the mirror that apt uses.",
    )
    accelerate: bool = Field(
        True,
        description="Keep the AWS provider running between commands. `0` runs it as published.",
    )
    provider_idle: float = Field(
        120,
        gt=0,
        description="Seconds for which a workspace keeps an unused provider. A probe keeps it for"
        " half as long.",
    )
    cpus: float = Field(1.5, ge=0.1, description="The cores that each container may keep busy.")
    processes: int = Field(512, ge=64, description="Processes and threads in each container.")
    disk: ByteSize = Field(
        ByteSize(128 * MIB), ge=MIB, description="The size of the home folder, and that of `/tmp`."
    )
    probe_memory: ByteSize = Field(
        ByteSize(1024 * MIB),
        ge=64 * MIB,
        description="The memory of a probe, unless its lesson gives the workspace more.",
    )
