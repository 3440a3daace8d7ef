"""Tells whose files are whose, by the names that Canvas and Moodle give them in a bulk download."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from checker.grading import members
from checker.grading.clutter import is_clutter
from checker.grading.members import ARCHIVES, Member
from checker.grading.reading import read_members, read_path
from checker.grading.students import Student
from checker.grading.work import Refusal, Work

_CANVAS = re.compile(
    r"(?P<name>[^/\d_][^/]{0,200}?)_(?P<late>LATE_|late_)?(?P<id>\d+)_"
    r"(?:\d{3,}_(?P<rest>[^/]+)|(?P<typed>(?:text|link)\.html))"
)
_MOODLE = re.compile(
    r"(?P<name>[^/]{1,200}?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_?/|_|$)(?P<rest>.*)"
)
_AGAIN = re.compile(r"-\d{1,2}(?=\.[^/]+$)")
"""Canvas numbers a file whose name the student has uploaded before."""


@dataclass(frozen=True)
class HandIn:
    name: str
    student: Student
    read: Callable[[], Work]
    """It blocks, and raises Refusal or OSError."""
    late: bool = False


@dataclass(frozen=True)
class Named:
    student: Student
    path: str
    """The file's name without the download's prefix."""
    late: bool = False


def named(path: str) -> Named | None:
    """None unless `path` is named as in a bulk download."""
    if found := _MOODLE.fullmatch(path):
        name = found["name"].replace("_", " ")
        return Named(Student(name=name, participant=found["id"]), found["rest"])
    if found := _CANVAS.fullmatch(path):
        student = Student(name=found["name"], canvas_id=found["id"])
        return Named(student, found["typed"] or found["rest"], bool(found["late"]))
    return None


def in_download(name: str, file: IO[bytes]) -> list[HandIn] | None:
    """Each student's part of a zip, to be read while `file` is open. Raises Refusal.

    None if it is no bulk download. A file that names nobody is a hand-in with no student.
    """
    if not file.read(2).startswith(b"PK"):
        return None
    file.seek(0)
    return _split(members.of_archive(name, file))


@contextlib.contextmanager
def hand_ins(paths: Sequence[Path]) -> Iterator[list[HandIn]]:
    """One for each path, but for a bulk download that is given alone, and Canvas's loose files.

    Among several, an archive is never split: its names would let one student speak for another.
    """
    with contextlib.ExitStack() as stack:
        split = None
        with contextlib.suppress(Refusal, OSError):  # it is told when the path itself is read
            if len(paths) == 1 and not named(paths[0].name):
                if paths[0].is_dir():
                    inside = [p for p in sorted(paths[0].iterdir()) if not is_clutter(p.name)]
                    if _is_download([path.name for path in inside]):
                        paths = inside
                elif paths[0].is_file():
                    split = in_download(paths[0].name, stack.enter_context(paths[0].open("rb")))
        yield split or _of_paths(paths)


def of_uploads(found: Sequence[Member]) -> list[HandIn]:
    """One for each file, but those whose names begin with the same folder are one."""
    groups: dict[str | int, list[Member]] = {}
    for at, member in enumerate(found):
        top, slash, _ = member.path.partition("/")
        groups.setdefault(top if slash else at, []).append(member)
    hand_ins = []
    for group in groups.values():
        who = named(name := group[0].path.partition("/")[0])
        read = partial(read_members, name, _as_uploaded(group))
        student = who.student if who else _guessed(Path(name))
        hand_ins.append(HandIn(name, student, read, bool(who and who.late)))
    return hand_ins


def _is_download(paths: Sequence[str]) -> bool:
    return 2 * sum(named(path) is not None for path in paths) > len(paths)


def _split(found: Sequence[Member]) -> list[HandIn] | None:
    # A student's own clutter stays with them, so that one who sent nothing else is still listed.
    found = [m for m in found if named(m.path) or not is_clutter(m.path)]
    found = [m for m in found if not is_clutter(m.path.partition("/")[0])]
    tops = {member.path.partition("/")[0] for member in found}
    if len(tops) == 1 and not named(found[0].path) and "/" in found[0].path:
        found = [replace(member, path=member.path.partition("/")[2]) for member in found]
    if not _is_download([member.path for member in found]):
        return None
    groups: dict[Student | str, list[Member]] = {}
    for member in found:
        who = named(member.path)
        groups.setdefault(who.student if who else member.path.split("/")[0], []).append(member)
    hand_ins = []
    for group in groups.values():
        name, who = group[0].path.split("/")[0], named(group[0].path)
        read = partial(read_members, name, _as_uploaded(group))
        hand_ins.append(
            HandIn(name, who.student if who else Student(), read, bool(who and who.late))
        )
    return hand_ins


def _of_paths(paths: Sequence[Path]) -> list[HandIn]:
    groups: list[list[Path]] = []
    open_groups: dict[Student, list[Path]] = {}
    for path in paths:
        who = named(path.name)
        group = open_groups.get(who.student) if who and not path.is_dir() else None
        # Two archives with like names, such as lab_1_2027_ann.zip, may be two students'.
        if group and sum(p.name.lower().endswith(ARCHIVES) for p in (*group, path)) < 2:
            group.append(path)
        else:
            groups.append([path])
            if who and not path.is_dir():
                open_groups[who.student] = groups[-1]
    return [_of_group(group) for group in groups]


def _of_group(group: Sequence[Path]) -> HandIn:
    first = group[0]
    who, name = named(first.name), members.text(bytes(first))
    if who and not first.is_dir():
        return HandIn(name, who.student, partial(_read_files, group), who.late)
    return HandIn(name, who.student if who else _guessed(first), partial(read_path, first))


def _read_files(paths: Sequence[Path]) -> Work:
    found = _as_uploaded([members.of_file(path.resolve(), path.name) for path in paths])
    return read_members(members.text(bytes(paths[0])), found)


def _as_uploaded(group: Sequence[Member]) -> list[Member]:
    """Under the first naming that keeps the files apart: part-1.tf may have a part-2.tf."""
    whole = [member.path for member in group]
    own = [who.path if (who := named(path)) and who.path else path for path in whole]
    plain = [
        _AGAIN.sub("", p) if _CANVAS.fullmatch(w) else p for p, w in zip(own, whole, strict=True)
    ]
    paths = next((each for each in (plain, own) if len(set(each)) == len(each)), whole)
    return [replace(member, path=path) for member, path in zip(group, paths, strict=True)]


def _guessed(path: Path) -> Student:
    """A folder or an archive is taken to be called after its student's login or address."""
    name = members.text(bytes(Path(path.absolute().name)))
    ending = next((e for e in (*ARCHIVES, ".tf") if name.lower().endswith(e)), "")
    name = name[: len(name) - len(ending)]
    return Student(name=name, login=name, email=name if "@" in name else "")
