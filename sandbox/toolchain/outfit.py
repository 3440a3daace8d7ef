"""The top layer: planlab's own code, and the names by which a lesson's programs are found."""

import base64
import functools
import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from sandbox.guest import layout
from sandbox.toolchain.layers import compile_python

YANDEX_PROVIDER = f"{layout.YANDEX}/provider"

_REGISTRIES = ("registry.terraform.io", "registry.opentofu.org")
_HASHES = Path(layout.MIRROR_HASHES).relative_to(layout.GUEST)


@functools.cache
def guest_files() -> dict[str, bytes]:
    """Read once, so that an upgrade under a running server cannot mix two versions."""
    guest = Path(layout.__file__).parent
    paths = sorted(p for p in guest.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {str(path.relative_to(guest)): path.read_bytes() for path in paths}


def fill(
    python: Path,
    engines: Sequence[str],
    providers: Mapping[str, str],
    mounts: Mapping[str, Path],
    root: Path,
) -> None:
    """`providers` maps each `host/namespace/type/version` to the folder with its program.

    For a folder under `layout.LAUNCHERS`, and the simulator's, that program is written here too.
    Any other lies in one of `mounts`, which maps the places of layers in a sandbox to theirs here.
    """
    for name, content in guest_files().items():
        path = root / "sandbox/guest" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    (root / "sandbox/__init__.py").touch()
    compile_python(python, root, layout.GUEST)

    for name, engine in commands(engines).items():
        _write_script(root / "bin" / name, _python("-ISB", "shim", repr(engine)))
    if YANDEX_PROVIDER in providers.values():
        _write_simulator(root / Path(layout.YANDEX).relative_to(layout.GUEST))

    hashes, mounts = {}, {**mounts, layout.GUEST: root}
    for address, folder in providers.items():
        if folder.startswith(layout.LAUNCHERS):
            provider = Path(folder).name
            program = Path(folder, Path(layout.provider_path(provider)).name)
            _write_script(root / program.relative_to(layout.GUEST), _launcher(provider))
        (mount,) = filter(Path(folder).is_relative_to, mounts)
        summed = _package_hash(mounts[mount] / Path(folder).relative_to(mount))
        host, _, rest = address.partition("/")
        for registry in _REGISTRIES if host in _REGISTRIES else [host]:
            link = root / "mirror" / registry / rest / layout.PLATFORM
            link.parent.mkdir(parents=True, exist_ok=True)
            link.unlink(missing_ok=True)
            link.symlink_to(folder)
            hashes[f"{registry}/{rest}"] = summed
    (root / _HASHES).write_text(json.dumps(hashes))


def commands(engines: Sequence[str]) -> dict[str, str]:
    """The engine behind each command. OpenTofu is also `terraform` where there is no other."""
    named = {"terraform": engines[0]}
    for engine in reversed(engines):
        program = layout.engine_path(engine).rpartition("/")[2]
        named[program] = named[f"{program}-{engine.split()[1]}"] = engine
    return named


def _python(options: str, module: str, argument: str = "") -> str:
    return (
        f"#!/usr/bin/python3 {options}\nimport sys\nsys.path.insert(0, {layout.GUEST!r})\n"
        f"from sandbox.guest.{module} import main\nmain({argument})\n"
    )


def _write_simulator(folder: Path) -> None:
    _write_script(folder / "provider/terraform-provider-yandex", _python("-IB", "yandex.provider"))
    _write_script(folder / "bin/yc", _python("-ISB", "yandex.yc"))
    keygen = f'#!/bin/bash\nLD_LIBRARY_PATH=/usr/lib exec {layout.OPENSSH}/ssh-keygen "$@"\n'
    _write_script(folder / "bin/ssh-keygen", keygen)


def _launcher(provider: str) -> str:
    text = guest_files()["broker/launcher.sh"].decode()
    for name, value in {
        "PROVIDER": provider,
        "PROGRAM": layout.provider_path(provider),
        "KNOCK": layout.BROKER_KNOCK,
        "SILENCE": layout.BROKER_SILENCE,
    }.items():
        text = text.replace(f"@{name}@", value)
    return text


def _package_hash(folder: Path) -> str:
    """What `init` writes into a lock file: a digest of the sorted list of the files' digests."""
    summed = hashlib.sha256()
    for name in sorted(str(p.relative_to(folder)) for p in folder.rglob("*") if p.is_file()):
        with (folder / name).open("rb") as file:
            summed.update(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}\n".encode())
    return f"h1:{base64.b64encode(summed.digest()).decode()}"


def _write_script(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
