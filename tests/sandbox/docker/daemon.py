"""What tests of a sandbox's own Docker daemon share."""

from sandbox.container import Container
from sandbox.guest.layout import DOCKER_ROLE
from sandbox.spec import MIB, SandboxSpec

DOCKER = SandboxSpec(providers=(), localstack="none", docker=True, memory=512 * MIB)
SERVE = "docker run --detach --name web --publish 8080:80 nginx:1.22"
FETCH = "curl --silent --show-error --fail --retry 20 --retry-delay 1 --retry-all-errors"


def around_the_daemon(sandbox):
    """The fourth container, as a student who had got out of their own containers would have it."""
    return Container(sandbox._connections[DOCKER_ROLE])
