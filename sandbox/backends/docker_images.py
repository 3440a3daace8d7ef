"""Turns the toolchain's layers into a Docker image, with no registry."""

import contextlib
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from typing import IO

from docker import APIClient
from docker.errors import NotFound
from filelock import FileLock

from sandbox.errors import ToolchainError
from sandbox.toolchain.layers import Layer, Report, digest

REPOSITORY = "planlab-toolchain"


def name(layers: Sequence[Layer]) -> str:
    return f"{REPOSITORY}:{digest(*(layer.path.name for layer in layers))}"


def load(api: APIClient, layers: Sequence[Layer], report: Report) -> None:
    """Each layer is one image on top of the last, so lessons share all that they have in common."""
    if _exists(api, name(layers)):
        return
    *below, top = layers
    if below:
        load(api, below, report)
    tag = name(layers).partition(":")[2]
    with FileLock(top.path.with_name(f".image-{tag}.lock")):
        if _exists(api, name(layers)):
            return
        report(f"Loading {top.title} into Docker")
        with _archive(top) as archive:
            if not below:
                answer = api.import_image_from_data(archive, REPOSITORY, tag)
                if not _exists(api, name(layers)):  # a failed import still answers 200
                    raise ToolchainError(f"Docker could not load {top.title}: {answer[-300:]}")
                return
            scaffold = f"planlab-load-{tag}"
            with contextlib.suppress(NotFound):  # left by a load that was interrupted
                api.remove_container(scaffold)
            api.create_container(name(below), ["/bin/true"], name=scaffold)
            try:
                api.put_archive(scaffold, "/", archive)
                api.commit(scaffold, REPOSITORY, tag)
            finally:
                api.remove_container(scaffold)


def _exists(api: APIClient, image: str) -> bool:
    try:
        api.inspect_image(image)  # type: ignore[no-untyped-call]
    except NotFound:
        return False
    return True


@contextlib.contextmanager
def _archive(layer: Layer) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile(dir=layer.path.parent) as file:
        with tarfile.open(fileobj=file, mode="w", format=tarfile.GNU_FORMAT) as archive:
            archive.add(layer.path, f".{layer.mount}", filter=_owned_by_root)
        file.seek(0)
        yield file


def _owned_by_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member
