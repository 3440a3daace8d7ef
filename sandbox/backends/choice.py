"""Picks the backend that the operator asked for, or the best one that works."""

from sandbox.backends.contract import Backend
from sandbox.backends.local import LocalBackend
from sandbox.errors import BackendUnavailable
from sandbox.options import FleetOptions
from sandbox.toolchain.layers import Layer, Report


def choose_backend(
    options: FleetOptions, installation: str, base: Layer, report: Report
) -> Backend:
    if options.backend != "local":
        from sandbox.backends.docker import DockerBackend  # slow to import

        try:
            return DockerBackend(installation, report)
        except BackendUnavailable:
            if options.backend == "docker":
                raise
    return LocalBackend(installation, options.cache, base)
