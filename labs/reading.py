"""A YAML file of the format as it is being read, with the problems found on its lines."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import ValidationError

from labs import limits, validation
from labs.document import Node, Place, read_document
from labs.errors import InvalidLesson, Problem
from labs.fields import Part
from labs.folder import LESSON_FILE, LessonFolder
from labs.model import Lesson

P = TypeVar("P", bound=Part)


@dataclass
class Reading:
    """As much of a file as could be read."""

    folder: Path
    name: str = LESSON_FILE
    root: Node = field(default_factory=lambda: Node(None, 1))
    lesson: Lesson | None = None
    """Unless `whole`, it has stand-ins for its invalid parts, and serves only for review."""
    whole: bool = False
    problems: list[Problem] = field(default_factory=list)
    slips: list[Problem] = field(default_factory=list)
    """In links, articles and translations. The lesson runs without what they concern."""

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
        file, line, source = self.folder / self.name, node.line, node.source
        if near and (reference := node.children().get("file")):
            with suppress(ValueError):
                source = LessonFolder(self.folder).text(str(reference.value))
                file, line = self.folder / str(reference.value), 1
        line += source.count("\n", 0, max(source.find(near), 0))
        if (problem := Problem(file, line, message, severity)) not in self.problems:
            self.problems.append(problem)

    def parse(self, model: type[P], files: LessonFolder, content: bytes | None = None) -> P | None:
        """The file, or else `content`, as a `model`. None if it has any problem."""
        file = self.folder / self.name
        try:
            document = read_document(file, files.yaml(self.name) if content is None else content)
            self.root = document.root
            self.problems += document.problems[: limits.PROBLEMS]
            if not isinstance(self.root.value, dict):
                raise ValueError("The file holds no keys. Write each as 'key: value'.")
            part = model.model_validate(self.root.data(), context=files)
            return None if self.problems else part
        except InvalidLesson as error:
            self.problems += error.problems
        except ValidationError as invalid:
            for each in invalid.errors(include_url=False)[: limits.PROBLEMS + 1]:
                self.report(validation.place_of(each), validation.explain(each))
        except ValueError as error:
            self.problems.append(Problem(file, None, str(error)))
        return None


def in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (problem.file, problem.line or 0))
