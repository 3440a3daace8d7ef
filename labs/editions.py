"""A lesson as one reader gets it: in the best language on offer, or else as it was written."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from labs.attachments import Article, Translation
from labs.model import Lesson, Step


class Passage(NamedTuple):
    text: str
    language: str


def best_language(offered: Sequence[str], preferred: Iterable[str]) -> str:
    """The first of `offered` is the original. `pt` serves for `pt-BR`, and the other way round."""
    for wanted in map(str.lower, preferred):
        kin = [tag for tag in offered if tag.partition("-")[0] == wanted.partition("-")[0]]
        if kin:
            return min(kin, key=lambda tag: (tag.lower() != wanted, "-" in tag))
    return offered[0]


class Edition:
    def __init__(self, lesson: Lesson, preferred: Sequence[str]) -> None:
        self.lesson = lesson
        self.languages = [lesson.language, *lesson.translations]
        self.language = best_language(self.languages, preferred)
        self._preferred = preferred
        self._translation = lesson.translations.get(self.language) or Translation()
        self.model_written = self._translation.model_written

    def passage(self, original: str, step: Step | None = None) -> Passage:
        """`original` is prose of `step`, or else of the lesson itself."""
        text = self._translation.phrases.get(step.id if step else "", {}).get(original)
        return Passage(text, self.language) if text else Passage(original, self.lesson.language)

    def article(self, id: str) -> Article | None:
        versions = {each.language: each for each in self.lesson.articles.get(id, ())}
        return versions[best_language([*versions], self._preferred)] if versions else None
