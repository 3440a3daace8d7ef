"""Files in `/tmp` that the student's work names, which a copy of the home folder lacks."""

import re
from collections.abc import Iterator

from checker.evidence.folder import CONFIGURATION, VARIABLE_FILES
from sandbox.container import Container
from sandbox.records import History
from sandbox.tree import Tree

MAX_PATHS = 1000
MAX_BYTES = 8 * 1024 * 1024
_SECONDS = 20
_PATH = re.compile(rb'/tmp/[^\0\r\n"$\\]{1,255}')


def named_in(tree: Tree, history: History) -> list[bytes]:
    return list(dict.fromkeys(p for text in _texts(tree, history) for p in _PATH.findall(text)))


async def carry(paths: list[bytes], workspace: Container, probe: Container) -> None:
    """A path that is not there is left out, and the engine then says so."""
    pack = f"tar --create --null --files-from=- | head --bytes={MAX_BYTES}"
    names = b"\0".join(paths[:MAX_PATHS])
    packed = await workspace.run(pack, directory="/", stdin=names, timeout=_SECONDS)
    unpack = ["tar", "--extract", "--preserve-permissions", "tmp"]
    await probe.run(unpack, directory="/", stdin=packed.stdout[:MAX_BYTES], timeout=_SECONDS)


def _texts(tree: Tree, history: History) -> Iterator[bytes]:
    for path, entry in tree.entries.items():
        if path.endswith((*CONFIGURATION, *VARIABLE_FILES, ".tfstate")):
            yield entry.data
    for command in history.commands:
        for text in *command.args, *command.env.values():
            yield text.encode(errors="replace")
