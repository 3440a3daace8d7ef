"""What the latest plans began with and printed, so that the probe can make them again."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sandbox.guest.layout import MAX_TREE

PLANNING = ("plan", "apply", "destroy")
_MAX_KEPT = 4
"""More than one, since the latest may be a lesson's script, or only ask for help."""


@dataclass
class _Rehearsal:
    files: dict[str, Any]
    printed: Callable[[], bytes]

    @property
    def size(self) -> int:
        return sum(len(entry.get("data", b"")) for entry in self.files["entries"].values())


class Rehearsals:
    """By the time at which each command started, which unlike its number no restore reuses."""

    def __init__(self) -> None:
        self._kept: dict[float, _Rehearsal] = {}

    def begin(self, at: float, files: dict[str, Any], printed: Callable[[], bytes]) -> None:
        kept = self._kept
        kept[at] = _Rehearsal(files, printed)
        while len(kept) > _MAX_KEPT or sum(each.size for each in kept.values()) > MAX_TREE:
            del kept[next(iter(kept))]

    def end(self, at: float) -> None:
        if rehearsal := self._kept.get(at):
            printed = rehearsal.printed()
            rehearsal.printed = lambda: printed

    async def files(self, at: float) -> dict[str, Any]:
        return self._kept[at].files if at in self._kept else {"entries": {}, "skipped": []}

    async def printed(self, at: float) -> bytes:
        return self._kept[at].printed() if at in self._kept else b""
