"""Which lessons should have the spares."""

from collections import Counter
from collections.abc import Sequence

FADE = 0.9
"""What is left of each earlier visit's weight after another visit."""
UNVISITED = 0.4
"""Every lesson's weight to begin with, where the latest visit weighs 1."""


class Demand:
    def __init__(self) -> None:
        self._weights: dict[str, float] = {}

    def note(self, lesson_id: str) -> None:
        self._weights = {id: weight * FADE for id, weight in self._weights.items()}
        self._weights[lesson_id] = self._weights.get(lesson_id, 0) + 1

    def share(self, spares: int, lesson_ids: Sequence[str]) -> list[str]:
        """A lesson for each spare, most wanted first. Among equals, the earlier lesson wins."""
        given, shares = Counter[str](), []
        for _ in range(spares if lesson_ids else 0):
            id = max(lesson_ids, key=lambda id: self._claim(id, given[id]))
            given[id] += 1
            shares.append(id)
        return shares

    def _claim(self, lesson_id: str, has: int) -> float:
        """Dividing by odd numbers shares out in proportion, as seats are after an election."""
        return (UNVISITED + self._weights.get(lesson_id, 0)) / (2 * has + 1)
