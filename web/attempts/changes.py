"""Telling whoever watches an attempt that it may look different now."""

import asyncio
import contextlib
from collections.abc import Iterator


def workbench_topic(attempt_id: str) -> str:
    """Watched in place of an id by those who follow the attempt's files and terminals."""
    return f"{attempt_id}/workbench"


class Changes:
    def __init__(self) -> None:
        self._watchers: dict[str, set[asyncio.Event]] = {}

    def announce(self, attempt_id: str) -> None:
        for changed in self._watchers.get(attempt_id, ()):
            changed.set()

    @contextlib.contextmanager
    def watch(self, attempt_id: str) -> Iterator[asyncio.Event]:
        """An event that is set on every change, for the watcher to clear before it looks."""
        changed = asyncio.Event()
        watchers = self._watchers.setdefault(attempt_id, set())
        watchers.add(changed)
        try:
            yield changed
        finally:
            watchers.remove(changed)
            if not watchers:
                del self._watchers[attempt_id]
