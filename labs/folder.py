"""Reads a lesson's folder, and nothing outside it."""

import glob
import os
import re
from pathlib import Path

from labs import limits
from labs.errors import Problem, suggestion
from labs.fields import LANGUAGE

CATALOG = Path(__file__).parent / "catalog"
LESSON_FILE = "lesson.yaml"
MISNAMED = ("lesson.yml", "Lesson.yaml", "lesson.yaml.txt")
"""A folder with one of these is taken for a lesson, so that its author is told the right name."""
LEFT_OUT = frozenset({".terraform", ".git", ".DS_Store", "__MACOSX", "__pycache__", "Thumbs.db"})


class LessonFolder:
    """Each method raises ValueError with the cause and the fix."""

    def __init__(self, path: Path) -> None:
        self._root = path.resolve()
        self._files = 0
        self._bytes = 0

    def locate(self, written: str) -> Path:
        path = Path(os.path.realpath(self._root / written))
        if not path.is_relative_to(self._root):
            raise ValueError(f"'{written}' leads out of the lesson's folder. Copy it inside.")
        if not os.path.exists(path):
            beside = sorted(os.listdir(path.parent)) if os.path.isdir(path.parent) else []
            raise ValueError(
                f"The lesson's folder has no '{written}'. {suggestion(path.name, beside)}"
            )
        return path

    def read(self, written: str) -> tuple[bytes, bool]:
        """A file's content, and whether it is executable."""
        path = self.locate(written)
        if not path.is_file():
            raise ValueError(f"'{written}' is not a plain file. Name a file.")
        status = path.stat()
        self._count(written, status.st_size)
        try:
            return path.read_bytes(), bool(status.st_mode & 0o100)
        except OSError as error:
            raise ValueError(f"'{written}' can't be read: {error.strerror}.") from None

    def yaml(self, written: str) -> bytes:
        if (size := self.locate(written).stat().st_size) > limits.YAML_BYTES:
            raise ValueError(
                f"The file is {size >> 10} KiB, past the limit of {limits.YAML_BYTES >> 10} KiB. "
                "Move long prose and starter files into files of their own."
            )
        return self.read(written)[0]

    def text(self, written: str) -> str:
        try:
            return self.read(written)[0].decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            raise ValueError(f"'{written}' is not UTF-8 text. Save it as UTF-8.") from None

    def read_all(self, written: str) -> dict[str, tuple[bytes, bool]]:
        """Every file under a folder, by its path from there."""
        top = self.locate(written)
        if not top.is_dir():
            raise ValueError(f"'{written}' is not a folder. Name one, or write a map of files.")
        files = {}
        for parent, folders, names in os.walk(top, followlinks=True):
            here = Path(parent)
            if self.locate(str(here.relative_to(self._root))) == self._root:
                raise ValueError(
                    f"'{written}' would hand the student {LESSON_FILE}, with its solutions. "
                    "Put the files in a folder of their own."
                )
            self._count(written, 0)
            folders[:] = sorted(set(folders) - LEFT_OUT)
            for name in sorted(set(names) - LEFT_OUT):
                content = self.read(str((here / name).relative_to(self._root)))
                files[str((here / name).relative_to(top))] = content
        return files

    def _count(self, written: str, size: int) -> None:
        self._files += 1
        self._bytes += size
        if self._files > limits.FILES or self._bytes > limits.TOTAL_BYTES:
            raise ValueError(
                f"With '{written}' the lesson is past its limit of {limits.FILES} files and "
                f"{limits.TOTAL_BYTES >> 20} MiB. Leave some out, or make them in 'setup'."
            )


def translation_files(original: Path, problems: list[Problem]) -> dict[str, Path]:
    """By language: `NAME.ru.md` beside `NAME.md`, and likewise for YAML."""
    found: dict[str, Path] = {}
    suffix = ".md" if original.suffix == ".md" else ".y*ml"
    for file in sorted(original.parent.glob(f"{glob.escape(original.stem)}.*{suffix}")):
        primary, dash, rest = file.stem.partition(".")[2].replace("_", "-").partition("-")
        if not re.fullmatch(LANGUAGE, language := primary.lower() + dash + rest):
            fix = f"Name it like {original.stem}.ru{file.suffix}."
            problems.append(Problem(file, None, f"'{language}' is not a language's tag. {fix}"))
        elif (first := found.setdefault(language, file)) != file:
            problems.append(Problem(file, None, f"{first.name} has this language. Remove one."))
    return found
