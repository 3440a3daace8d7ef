"""A lesson's prose as HTML, in the caller's language."""

import json
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import quote

from labs.attachments import Image
from labs.editions import Edition
from labs.markdown import render
from labs.model import Lesson, Step
from labs.templates import Values
from web.languages import preferred

_IMAGE = '<img src="'


class Prose(Edition):
    """Images get addresses under the attempt, which pins them, or else under the lesson."""

    def __init__(
        self, lesson: Lesson, attempt_id: str | None = None, values: Values | None = None
    ) -> None:
        super().__init__(lesson, preferred.get())
        self._values = values or {}
        owner = f"attempts/{attempt_id}" if attempt_id else f"lessons/{quote(lesson.id)}"
        self._images = f"/api/v1/{owner}/images/"

    def html(self, original: str, step: Step | None = None) -> str:
        """What is not translated comes inside a `<div lang>`."""
        text, language = self.passage(original, step)
        html = self.rendered(text, self.lesson.images)
        return (
            f'<div lang="{language}">{html}</div>' if html and language != self.language else html
        )

    def rendered(self, text: str, images: Mapping[str, Image] = {}) -> str:
        values = json.dumps({name: value for name, value in self._values.items() if name in text})
        html = _rendered(text, values, tuple((path, image.name) for path, image in images.items()))
        return html.replace(_IMAGE, _IMAGE + self._images)


@lru_cache(maxsize=4096)
def _rendered(text: str, values: str, images: tuple[tuple[str, str], ...]) -> str:
    """A view is built on every change, and its prose seldom differs from the last one's."""
    return render(text, json.loads(values), dict(images))
