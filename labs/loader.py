"""Turns a lesson's folder into a Lesson, or into every problem that it has."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from labs import coherence, limits, validation
from labs.document import read_document
from labs.errors import InvalidLesson, Problem
from labs.folder import LESSON_FILE, MISNAMED, LessonFolder, translation_files
from labs.model import ATTACHED, Lesson
from labs.outline import prose_of
from labs.proofreading import proofread
from labs.reading import Reading, in_order
from labs.references import References, shared_shelves
from labs.translations import Matching, TranslatedLesson


def load_lesson(folder: Path, *, alone: bool = False) -> Lesson:
    """Raises InvalidLesson. One that stands `alone` takes no articles from the folders above it."""
    reading = read_lesson(folder, alone=alone)
    if reading.problems or reading.lesson is None:
        raise InvalidLesson(in_order(reading.problems))
    return reading.lesson


def read_lesson(folder: Path, *, alone: bool = False) -> Reading:
    reading = Reading(folder)
    file = folder / LESSON_FILE
    try:
        document = read_document(file, _content(folder))
    except InvalidLesson as error:
        reading.problems += error.problems
        return reading
    reading.root = document.root
    reading.problems += document.problems[: limits.PROBLEMS]
    if not isinstance(document.root.value, dict):
        reading.report((), "The file does not hold a lesson. Start with 'title:' and 'steps:'.")
        return reading
    _validate(reading)
    if reading.lesson:
        for finding in coherence.review(reading.lesson, reading.whole):
            reading.report(*finding)
        _attach(reading, reading.lesson, shared_shelves(folder, alone))
    return reading


def _content(folder: Path) -> bytes:
    file = folder / LESSON_FILE
    try:
        for name in () if file.exists() else MISNAMED:
            if (folder / name).exists():
                raise ValueError(f"A lesson's file is called {LESSON_FILE}. Rename '{name}'.")
        return LessonFolder(folder).yaml(LESSON_FILE)
    except (ValueError, OSError) as error:
        raise InvalidLesson([Problem(file, None, str(error))]) from None


def _validate(reading: Reading) -> None:
    name = reading.folder.resolve().name

    def build(written: dict[str, Any]) -> Lesson:
        own = {key: value for key, value in written.items() if key not in ATTACHED}
        return Lesson.model_validate(own | {"id": name}, context=LessonFolder(reading.folder))

    written = reading.root.data()
    if written.get("id", name) != name:
        reading.report(("id",), f"A lesson's id is its folder's name, '{name}'. Remove 'id'.")
    for key in written.keys() & ATTACHED:
        reading.report((key,), f"Unknown key '{key}'. {ATTACHED[key]}")
    try:
        reading.lesson, reading.whole = build(written), True
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False)[: limits.PROBLEMS + 1]
        for error in errors:
            # A list whose only item is invalid is also reported as too short.
            if error["type"] == "too_short" and error["input"]:
                continue
            about = "The folder's name is the lesson's id. " if error["loc"] == ("id",) else ""
            reading.report(validation.place_of(error), about + validation.explain(error))
        specific = [error for error in errors if error["type"] != "too_short"]
        with suppress(ValidationError, LookupError, AttributeError, TypeError):
            reading.lesson = build(validation.salvage(reading.root, specific))


def _attach(reading: Reading, lesson: Lesson, shared: list[Path]) -> None:
    """Bring in the translations, and the images and articles that any of the prose refers to."""
    files, slips = LessonFolder(reading.folder), reading.slips
    texts = [(replace(reading, problems=[]), list(prose_of(lesson)))]
    translations = {}
    for language, file in translation_files(reading.folder / LESSON_FILE, slips).items():
        other, prose = Reading(reading.folder, file.name), []
        if language == lesson.language:
            other.report((), f"The lesson itself is in '{language}'. Set its 'language' right.")
        elif (written := other.parse(TranslatedLesson, files)) and reading.whole:
            proofread(other)
            matching = Matching(other, lesson, written)
            translations[language], prose = matching.translation, matching.prose
        texts.append((other, prose))
    references = References(reading.folder, files, shared)
    for source, prose in texts:
        for place, text in prose:
            for message, near in references.follow(text):
                source.report(place, message, near)
        slips += source.problems
    attached = {"articles": references.articles(), "images": references.images}
    reading.lesson = lesson.model_copy(update=attached | {"translations": translations})
    slips += references.problems[: limits.PROBLEMS]
