"""Finds each submission's student on a roster. A doubtful match is no match."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from checker.grading.roster import name_key
from checker.grading.students import Student

_IDS = "canvas_id", "email"
"""Not `participant`: Moodle numbers its students anew for each assignment."""


@dataclass(frozen=True)
class Matches:
    places: list[int | None]
    """For each submission, its student's place on the roster."""
    missing: list[int]
    """The places of those who handed in nothing."""
    twice: list[int]
    """The places of those who have several submissions."""


def match(authors: Sequence[Student], roster: Sequence[Student]) -> Matches:
    """`authors` are as the files' names tell them."""
    index = defaultdict[tuple[str, str], set[int]](set)
    for place, student in enumerate(roster):
        for key in *_identifiers(student), *_names(student):
            index[key].add(place)

    def find(author: Student) -> int | None:
        for key in *_identifiers(author), ("name", name_key(author.name)), _joined(author.name):
            if found := {p for p in index.get(key, ()) if not _differ(author, roster[p])}:
                if len(found) > 1 and author.participant:
                    found = {p for p in found if roster[p].participant == author.participant}
                return found.pop() if len(found) == 1 else None
        return None

    places = [*map(find, authors)]
    counts = Counter(places)
    everyone = range(len(roster))
    return Matches(
        places, [p for p in everyone if not counts[p]], [p for p in everyone if counts[p] > 1]
    )


def completed(listed: Student, author: Student) -> Student:
    """The roster's entry, with the ids that only the files' names tell."""
    canvas_id = listed.canvas_id or author.canvas_id
    return replace(
        listed, canvas_id=canvas_id, participant=author.participant or listed.participant
    )


def _identifiers(student: Student) -> Iterator[tuple[str, str]]:
    known = [(id, getattr(student, id)) for id in _IDS]
    known += [("login", student.login), ("login", student.sis_id)]
    return ((kind, value.casefold()) for kind, value in known if value)


def _names(student: Student) -> Iterator[tuple[str, str]]:
    """Canvas runs a name's words together, starting at the surname."""
    words = student.name.split()
    if key := name_key(student.name):
        yield "name", key
        yield from (_joined("".join(words[at:] + words[:at])) for at in range(len(words)))


def _joined(name: str) -> tuple[str, str]:
    return "joined", name_key("".join(filter(str.isalnum, name)))


def _differ(one: Student, other: Student) -> bool:
    """A namesake has another id."""
    pairs = ((getattr(one, id), getattr(other, id)) for id in _IDS)
    return any(a and b and a.casefold() != b.casefold() for a, b in pairs)
