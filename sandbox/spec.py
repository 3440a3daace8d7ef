"""What a sandbox holds."""

from dataclasses import dataclass

from sandbox.guest import layout

MIB = 1024 * 1024
NO_LOCALSTACK = "none"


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
    docker: bool = False
    """Whether the student has a Docker daemon, with `memory` for it and its containers."""
    yandex: bool = False
    """Whether the cloud is the Yandex Cloud simulator, in the place of LocalStack."""

    @property
    def has_aws(self) -> bool:
        return self.localstack != NO_LOCALSTACK

    @property
    def roles(self) -> tuple[str, ...]:
        return (*layout.ROLES, layout.DOCKER_ROLE) if self.docker else layout.ROLES
