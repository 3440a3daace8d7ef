"""The lessons on offer: those bundled, and those in the operator's folders."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from labs import limits
from labs.errors import LessonNotFound, Problem, suggestion
from labs.folder import CATALOG, LEFT_OUT, LESSON_FILE, MISNAMED
from labs.loader import load_lesson, read_lesson
from labs.model import Lesson
from labs.reading import in_order
from labs.references import shared_shelves
from labs.tracks import TRACKS, Track, read_tracks, track_files


@dataclass(frozen=True)
class _Shelved:
    stamp: object
    lesson: Lesson | None
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Stock:
    lessons: list[Lesson]
    """The valid ones, in order of id."""
    tracks: list[Track]
    problems: list[Problem]
    """Why each lesson, track or part of one that is left out is left out."""


class Library:
    """Each call sees the lessons as they are now, and reads again only those that changed.

    A lesson in a later folder takes the place of one with the same id in an earlier folder, and
    the bundled lessons come first.
    """

    def __init__(self, folders: Iterable[Path] = ()) -> None:
        self._folders = [CATALOG, *folders]
        self._shelf: dict[Path, _Shelved] = {}
        self._lock = threading.Lock()

    def stock(self) -> Stock:
        folders, stamp_once = self.folders(), cache(_stamp)
        shelved = [self._read(folder, stamp_once) for _, folder in sorted(folders.items())]
        problems = [problem for item in shelved for problem in item.problems]
        stamps = tuple(_stamp(top / TRACKS) for top in self._folders)
        tracks, slips = _tracks(tuple(self._folders), tuple(folders), stamps)
        for top in self._folders[1:]:
            found = list(lesson_folders(top))
            problems += clashes(found)
            if not found and not track_files(top):
                problems.append(Problem(top, None, _no_lesson(top)))
        return Stock([item.lesson for item in shelved if item.lesson], tracks, problems + slips)

    def lessons(self) -> list[Lesson]:
        return self.stock().lessons

    def problems(self) -> list[Problem]:
        return self.stock().problems

    def get(self, id: str) -> Lesson | None:
        """None if there is no valid lesson with this id."""
        folder = self.folders().get(id)
        return self._read(folder, _stamp).lesson if folder else None

    def folders(self) -> dict[str, Path]:
        """Each lesson's folder by its id, valid or not."""
        return {
            folder.resolve().name: folder
            for top in self._folders
            for folder in reversed(list(lesson_folders(top)))
        }

    def _read(self, folder: Path, stamp_of: Callable[[Path], object]) -> _Shelved:
        stamp = [stamp_of(each) for each in (folder, *shared_shelves(folder))]
        with self._lock:
            if folder not in self._shelf or self._shelf[folder].stamp != stamp:
                reading = read_lesson(folder)
                errors = [slip for slip in reading.slips if slip.severity == "error"]
                lesson = None if reading.problems else reading.lesson
                problems = in_order(reading.problems + errors)
                self._shelf[folder] = _Shelved(stamp, lesson, tuple(problems))
            return self._shelf[folder]


def lesson_folders(top: Path) -> Iterator[Path]:
    """`top` if it is a lesson, or else each lesson under it."""
    seen = set()
    for parent, folders, names in os.walk(top, followlinks=True):
        real = os.path.realpath(parent)
        is_lesson = any(name in names for name in (LESSON_FILE, *MISNAMED))
        if is_lesson and real not in seen:
            yield Path(parent)
        wanted = (name for name in folders if name not in LEFT_OUT and not name.startswith("."))
        folders[:] = [] if is_lesson or real in seen else sorted(wanted)
        seen.add(real)


def clashes(folders: Iterable[Path]) -> Iterator[Problem]:
    first: dict[str, Path] = {}
    for folder in folders:
        if (other := first.setdefault(folder.resolve().name, folder)) != folder:
            message = f"Duplicate id: the lesson in {other} has the same name. Rename one folder."
            yield Problem(folder / LESSON_FILE, None, message)


def find_folders(id_or_path: str | Path, folders: Iterable[Path] = ()) -> list[Path]:
    """The lessons at a path or under it, or else the one with this id. Raises LessonNotFound."""
    path = Path(id_or_path)
    if os.path.isfile(path) and path.name in (LESSON_FILE, *MISNAMED):
        return [path.parent]
    if found := list(lesson_folders(path)):
        return found
    known = Library(folders).folders()
    if str(id_or_path) in known:
        return [known[str(id_or_path)]]
    if os.path.exists(path):
        raise LessonNotFound(_no_lesson(path))
    fix = suggestion(str(id_or_path), sorted(known))
    raise LessonNotFound(f"There is no lesson or folder called '{id_or_path}'. {fix}")


def find_lesson(id_or_path: str | Path, folders: Iterable[Path] = ()) -> Lesson:
    """Raises LessonNotFound or InvalidLesson."""
    first, *others = find_folders(id_or_path, folders)
    if others:
        raise LessonNotFound(f"'{id_or_path}' holds several lessons. Name one, such as {first}.")
    return load_lesson(first)


def _no_lesson(path: Path) -> str:
    return f"There is no lesson in '{path}'. A lesson is a folder with a {LESSON_FILE}."


@lru_cache(maxsize=1)
def _tracks(
    tops: tuple[Path, ...], known: tuple[str, ...], _stamps: object
) -> tuple[list[Track], list[Problem]]:
    return read_tracks(tops, known)


def _stamp(folder: Path) -> object:
    return tuple(islice(_stamps(folder), 10 * limits.FILES))


def _stamps(folder: Path) -> Iterator[tuple[str, int, int, int]]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - LEFT_OUT)
        for name in sorted(names):
            try:
                status = os.stat(path := os.path.join(parent, name))
            except OSError:
                continue
            yield path, status.st_ino, status.st_ctime_ns, status.st_size
