"""Turns a lesson's folder into a Lesson, or into every problem that it has."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from labs import coherence, limits, validation
from labs.document import Node, Place, read_document
from labs.errors import InvalidLesson, Problem
from labs.folder import LESSON_FILE, MISNAMED, LessonFolder
from labs.model import Lesson


@dataclass
class Reading:
    """As much of a lesson as could be read."""

    folder: Path
    root: Node = field(default_factory=lambda: Node(None, 1))
    lesson: Lesson | None = None
    """Unless `whole`, it has stand-ins for its invalid parts, and serves only for review."""
    whole: bool = False
    problems: list[Problem] = field(default_factory=list)

    def report(
        self,
        place: Place,
        message: str,
        near: str = "",
        severity: Literal["error", "warning"] = "error",
    ) -> None:
        """Add a problem at `place`, or on the line there that holds the text `near`."""
        # Warnings stop one short, so that they can never crowd out the last error.
        if len(self.problems) + (severity == "warning") > limits.PROBLEMS:
            return
        if len(self.problems) == limits.PROBLEMS:
            message = "There are more problems from here on. Mend the others first."
        node = self.root.find(place)[1]
        file, line, source = self.folder / LESSON_FILE, node.line, node.source
        if near and (reference := node.children().get("file")):
            with suppress(ValueError):
                source = LessonFolder(self.folder).text(str(reference.value))
                file, line = self.folder / str(reference.value), 1
        line += source.count("\n", 0, max(source.find(near), 0))
        if (problem := Problem(file, line, message, severity)) not in self.problems:
            self.problems.append(problem)


def load_lesson(folder: Path) -> Lesson:
    """Raises InvalidLesson."""
    reading = read_lesson(folder)
    if reading.problems or reading.lesson is None:
        raise InvalidLesson(in_order(reading.problems))
    return reading.lesson


def in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (problem.file, problem.line or 0))


def read_lesson(folder: Path) -> Reading:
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
    return reading


def _content(folder: Path) -> bytes:
    file = folder / LESSON_FILE
    try:
        for name in () if file.exists() else MISNAMED:
            if (folder / name).exists():
                raise ValueError(f"A lesson's file is called {LESSON_FILE}. Rename '{name}'.")
        if (size := LessonFolder(folder).locate(LESSON_FILE).stat().st_size) > limits.YAML_BYTES:
            raise ValueError(
                f"The file is {size >> 10} KiB, past the limit of {limits.YAML_BYTES >> 10} KiB. "
                "Move long prose and starter files into files of their own."
            )
        return LessonFolder(folder).read(LESSON_FILE)[0]
    except (ValueError, OSError) as error:
        raise InvalidLesson([Problem(file, None, str(error))]) from None


def _validate(reading: Reading) -> None:
    name = reading.folder.resolve().name

    def build(written: dict[str, Any]) -> Lesson:
        return Lesson.model_validate(written | {"id": name}, context=LessonFolder(reading.folder))

    written = reading.root.data()
    if written.get("id", name) != name:
        reading.report(("id",), f"A lesson's id is its folder's name, '{name}'. Remove 'id'.")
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
