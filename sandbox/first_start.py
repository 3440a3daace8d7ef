"""Layers that only running LocalStack or a provider can fill, which only a sandbox may do."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from sandbox.client import Sandbox
from sandbox.errors import ToolchainError
from sandbox.guest import layout
from sandbox.toolchain.layers import Layer
from sandbox.toolchain.selection import Selection


async def learn(sandbox: Sandbox, selection: Selection) -> AsyncIterator[Layer]:
    """Each of the selection's learnt layers that is missing, ready to be built."""
    if selection.localstack_cache and not selection.localstack_cache.path.exists():
        entries = (await sandbox.cloud.container.capture()).entries
        files = {
            name.removeprefix("cache/"): entry.data
            for name, entry in entries.items()
            if name.startswith("cache/") and entry.kind == "file"
        }
        yield replace(selection.localstack_cache, fill=partial(_write, files))
    for layer in (layer for layer in selection.schemas if not layer.path.exists()):
        provider = layer.mount.rpartition("/")[2]
        done = await sandbox.workspace.run(
            ["python3", "-m", "sandbox.guest.broker.schema", provider],
            env={"PYTHONPATH": layout.GUEST},
        )
        if done.exit_code:
            cause = done.stderr.decode(errors="replace")[-600:]
            raise ToolchainError(f"Could not set up {layer.title}.\n{cause}")
        yield replace(layer, fill=partial(_write, {"schema": done.stdout}))


def _write(files: Mapping[str, bytes], root: Path) -> None:
    root.mkdir()
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
