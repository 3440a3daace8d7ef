"""What a lesson carries besides its `lesson.yaml`: images, articles and translations."""

import hashlib
from functools import cached_property

from labs.fields import Language, Part


class Image(Part):
    media_type: str
    base64: str

    @cached_property
    def name(self) -> str:
        """Of its content, so nobody can guess the address of an image in a step still to come."""
        return hashlib.sha256(self.base64.encode()).hexdigest()[:32]


class Article(Part):
    """A reference article, in one language."""

    language: Language
    model_written: bool = False
    title: str
    text: str
    images: dict[str, Image] = {}
    """By the path that `text` gives."""


class Translation(Part):
    """Those parts of a translation's file that agree with the lesson."""

    model_written: bool = False
    phrases: dict[str, dict[str, str]] = {}
    """By step id, or under "" for the lesson's own: each original text, and its translation."""
