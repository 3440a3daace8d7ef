"""Writes a new lesson for an author to start from."""

import json
import re
from pathlib import Path

from labs.errors import LessonError
from labs.fields import ID
from labs.folder import LESSON_FILE
from labs.schema import schema_text

STARTER = Path(__file__).with_name("starter.yaml")


def create_lesson(folder: Path) -> Path:
    """Return the new lesson's file. Raises LessonError, and never writes over anything."""
    name = folder.resolve().name
    if not re.fullmatch(ID, name):
        raise LessonError(f"'{name}' can't be a lesson's id. Use letters, digits, '-' and '_'.")
    title = json.dumps(re.sub(r"[-_]", " ", name).capitalize(), ensure_ascii=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise LessonError(f"'{folder}' already exists and is not empty. Choose another name.")
        lesson = STARTER.read_text("utf-8").replace("TITLE", title)
        (folder / LESSON_FILE).write_text(lesson, "utf-8")
        (folder / "lesson.schema.json").write_text(schema_text(), "utf-8")
    except OSError as error:
        raise LessonError(f"'{folder}' can't be made: {error.strerror}.") from None
    return folder / LESSON_FILE
