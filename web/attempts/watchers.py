"""Who is looking at each attempt's terminals, so that its student can be told."""

import contextlib
from collections.abc import Iterator

from web.attempts.changes import Changes


class Watchers:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._names: dict[str, list[str]] = {}

    def of(self, attempt_id: str) -> list[str]:
        return sorted(set(self._names.get(attempt_id, ())))

    @contextlib.contextmanager
    def watching(self, attempt_id: str, name: str) -> Iterator[None]:
        names = self._names.setdefault(attempt_id, [])
        names.append(name)
        self._changes.announce(attempt_id)
        try:
            yield
        finally:
            names.remove(name)
            if not names:
                del self._names[attempt_id]
            self._changes.announce(attempt_id)
