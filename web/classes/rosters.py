"""Bringing a class into line with a roster. Nobody is removed, and a blank cell erases nothing."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import Connection

from checker.grading.roster import name_key
from web.accounts.signatures import Signer
from web.classes import enrolment, records
from web.classes.records import Member, Person
from web.errors import Malformed, NotNow
from web.languages import _

_IDENTIFIERS = ("canvas_id", "student_id", "email", "login")


@dataclass
class Outcome:
    added: list[Member] = field(default_factory=list)
    updated: list[Member] = field(default_factory=list)
    unchanged: int = 0
    absent: list[Member] = field(default_factory=list)


def take_in(
    db: Connection, signer: Signer, class_id: str, students: list[Person], *, dry_run: bool
) -> Outcome:
    """The first roster also turns the join link off, since its students have links of their own."""
    with db.begin_nested() as trial:
        present = records.members_of(db, class_id, dropped=True)
        index, outcome = _Index(present), Outcome()
        listed: dict[str, Person] = {}
        new = []
        for student in students:
            if not (member := index.find(student)):
                new.append(student)
                continue
            if (other := listed.setdefault(member.id, student)) is not student:
                raise Malformed(
                    _(
                        "The rows of {one} and {other} both match the student {name}. Correct one.",
                        one=other.name,
                        other=student.name,
                        name=member.name,
                    )
                )
            given = {key: value for key, value in student if value}
            given |= {"origin": "roster", "dropped": False}
            if member.model_copy(update=given) == member:
                outcome.unchanged += 1
            else:
                outcome.updated.append(enrolment.change_member(db, signer, member, **given))
        outcome.added = enrolment.add_members(db, signer, class_id, "roster", new)
        outcome.absent = [each for each in present if each.id not in listed and not each.dropped]
        if not any(each.origin == "roster" for each in present):
            enrolment.change_class(db, class_id, joinable=False)
        if dry_run:
            trial.rollback()
    return outcome


def add_one(db: Connection, signer: Signer, class_id: str, student: Person) -> Member:
    (member,) = enrolment.add_members(db, signer, class_id, "roster", [student])
    return _distinct(db, member)


def edit_one(db: Connection, signer: Signer, member: Member, /, **values: object) -> Member:
    return _distinct(db, enrolment.change_member(db, signer, member, **values))


def _distinct(db: Connection, member: Member) -> Member:
    own = _identifiers(member).items()
    for other in records.members_of(db, member.class_id, dropped=True):
        if other.id != member.id and (shared := own & _identifiers(other).items()):
            raise NotNow(
                _("{value} belongs to {name} already.", value=shared.pop()[1], name=other.name)
            )
    return member


def _identifiers(person: Person) -> dict[str, str]:
    return {key: value.casefold() for key in _IDENTIFIERS if (value := getattr(person, key))}


class _Index:
    def __init__(self, members: list[Member]) -> None:
        self._identified = {pair: each for each in members for pair in _identifiers(each).items()}
        self._named = defaultdict[str, list[Member]](list)
        # Anyone may have typed any name at the join link.
        for each in members:
            if each.origin == "roster":
                self._named[name_key(each.name)].append(each)

    def find(self, student: Person) -> Member | None:
        """By an identifier, or else by name among those whom no identifier rules out."""
        own = _identifiers(student)
        found = {self._identified[pair] for pair in own.items() if pair in self._identified} or {
            each
            for each in self._named[name_key(student.name)]
            if not own.keys() & _identifiers(each).keys()
        }
        if len(found) > 1:
            raise Malformed(
                _(
                    "The row of {name} matches several students: {names}. Check its e-mail address"
                    " and its ID.",
                    name=student.name,
                    names="; ".join(sorted(each.name for each in found)),
                )
            )
        return next(iter(found), None)
