"""Gives the submissions of `planlab grade` their students from `--roster`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from checker.grading.bulk import HandIn
from checker.grading.formats.sheet import printable
from checker.grading.matching import completed, match
from checker.grading.roster import MAX_BYTES, BadRoster, read_roster
from checker.grading.students import Student
from planlab.console import BadUsage, note


def roll_call(batch: Sequence[HandIn], path: Path) -> list[HandIn]:
    """Says who is missing or unmatched. Raises BadUsage."""
    try:
        with path.open("rb") as file:
            roster = read_roster(file.read(MAX_BYTES + 1))
    except BadRoster as error:
        raise BadUsage(f"{path}: {error}") from None
    matches = match([each.student for each in batch], roster)
    for listed in matches.missing:
        note(f"Missing: {roster[listed].name}")
    for listed in matches.twice:
        note(f"Several submissions: {roster[listed].name}")
    called = []
    for each, place in zip(batch, matches.places, strict=True):
        who = each.student
        if place is None:
            note(printable(f"Unmatched: {each.name}"))
            # A login that was guessed from a file's name would abort Moodle's whole import.
            who = Student(who.name, canvas_id=who.canvas_id, participant=who.participant)
        called.append(
            replace(each, student=who if place is None else completed(roster[place], who))
        )
    return called
