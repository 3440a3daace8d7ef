"""Tracks: lessons in the order in which to take them, each track a file in `tracks/`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from labs.errors import Problem, suggestion
from labs.fields import Id, Language, Line, Many, Part
from labs.folder import LessonFolder, translation_files
from labs.proofreading import proofread
from labs.reading import Reading

TRACKS = "tracks"


class TrackWords(Part):
    """All that a track's translation holds."""

    model_written: bool = False
    title: Line
    summary: str = ""


class TrackFile(Part):
    title: Line
    summary: str = ""
    """A sentence for the catalogue."""
    language: Language = "en"
    order: int = 100
    """Tracks are listed from the lowest."""
    lessons: Many[Id]
    """Their ids, in order."""


@dataclass(frozen=True)
class Track:
    id: str
    order: int
    lessons: tuple[str, ...]
    words: dict[str, TrackWords]
    """By language, the original first."""


def track_files(top: Path) -> list[Path]:
    return [file for file in sorted((top / TRACKS).glob("*.y*ml")) if "." not in file.stem]


def read_tracks(tops: Iterable[Path], known: Collection[str]) -> tuple[list[Track], list[Problem]]:
    """In order. One in a later folder takes the place of its namesake. `known` are lessons' ids."""
    problems: list[Problem] = []
    files = {file.stem: file for top in tops for file in track_files(top)}
    tracks = [track for file in files.values() if (track := read_track(file, known, problems))]
    return sorted(tracks, key=lambda track: (track.order, track.id)), problems


def read_track(file: Path, known: Collection[str], problems: list[Problem]) -> Track | None:
    reading, files = Reading(file.parent, file.name), LessonFolder(file.parent)
    written = reading.parse(TrackFile, files)
    proofread(reading)
    lessons: list[str] = []
    for index, id in enumerate(written.lessons if written else ()):
        if id not in known:
            reading.report(
                ("lessons", index), f"There is no lesson '{id}'. {suggestion(id, known)}"
            )
        elif id in lessons:
            reading.report(("lessons", index), f"'{id}' is in the track twice. Remove one.")
        else:
            lessons.append(id)
    problems += reading.problems
    if not written:
        return None
    words = {written.language: TrackWords(title=written.title, summary=written.summary)}
    for language, other in translation_files(file, problems).items():
        reading = Reading(file.parent, other.name)
        if translated := reading.parse(TrackWords, files):
            words.setdefault(language, translated)
        proofread(reading)
        problems += reading.problems
    return Track(file.stem, written.order, tuple(lessons), words)
