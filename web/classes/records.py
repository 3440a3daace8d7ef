"""Classes, members and assignments as they are stored, and finding them."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, select

from checker.grading.students import Student
from web.errors import NotFound
from web.languages import _
from web.store.rows import Record, fetch
from web.store.teaching import (
    assignments,
    class_attempts,
    classes,
    extensions,
    member_keys,
    members,
    staff,
)

Origin = Literal["roster", "link", "lti"]
"""Who vouches for a member's name: staff, the member at the join link, or a platform."""
Solutions = Literal["never", "after_due", "always"]


class Class(Record):
    id: str
    title: str
    joinable: bool
    join_salt: str
    created_at: datetime


class StaffedClass(Class):
    owner: bool
    """False for an assistant."""


class Person(Record):
    name: str
    email: str = ""
    login: str = ""
    student_id: str = ""
    canvas_id: str = ""
    section: str = ""

    @classmethod
    def of(cls, student: Student) -> "Person":
        return Person.model_validate(asdict(student) | {"student_id": student.sis_id})

    @property
    def student(self) -> Student:
        """As the report formats take it."""
        known = self.model_dump(include=set(Person.model_fields))
        return Student(sis_id=known.pop("student_id"), **known)


class Member(Person):
    id: str
    class_id: str
    origin: Origin
    link_salt: str
    dropped: bool
    entered_at: datetime | None


class Extension(Record):
    member_id: str
    due_at: datetime | None = None
    extra_attempts: int = 0


class Assignment(Record):
    id: str
    class_id: str
    lesson_id: str
    lesson_digest: str
    opens_at: datetime | None
    due_at: datetime | None
    hints: bool
    solutions: Solutions
    max_attempts: int | None
    hand_in: bool = False
    """Whether its score is that of files which are handed in, and not of work in the lab."""

    @property
    def open(self) -> bool:
        return self.opens_at is None or self.opens_at <= datetime.now(UTC)

    def due_with(self, extension: Extension | None) -> datetime | None:
        """An extension never shortens a member's time."""
        if self.due_at and extension and extension.due_at:
            return max(self.due_at, extension.due_at)
        return self.due_at

    def attempts_with(self, extension: Extension | None) -> int | None:
        return self.max_attempts and self.max_attempts + (
            extension.extra_attempts if extension else 0
        )


class ClassAttempt(Record):
    attempt_id: str
    assignment_id: str
    member_id: str | None
    """None in a preview."""


def is_past(due_at: datetime | None) -> bool:
    return due_at is not None and due_at < datetime.now(UTC)


def class_by_id(db: Connection, id: str) -> Class:
    return fetch(db, Class, select(classes).where(classes.c.id == id))[0]


def staffed_by(db: Connection, account_id: str, class_id: str | None = None) -> list[StaffedClass]:
    """Newest first; with `class_id`, that one or none."""
    query = select(classes, staff.c.owner).join(staff).where(staff.c.account_id == account_id)
    if class_id is not None:
        query = query.where(classes.c.id == class_id)
    return fetch(db, StaffedClass, query.order_by(classes.c.created_at.desc()))


def members_of(db: Connection, class_id: str, *, dropped: bool = False) -> list[Member]:
    """By name. With `dropped`, those too who have left."""
    found = fetch(db, Member, select(members).where(members.c.class_id == class_id))
    listed = (member for member in found if dropped or not member.dropped)
    return sorted(listed, key=lambda member: (member.name.casefold(), member.id))


def member(db: Connection, class_id: str, id: str) -> Member:
    query = select(members).where(members.c.class_id == class_id, members.c.id == id)
    for found in fetch(db, Member, query):
        return found
    raise NotFound(_("This class has no such student."))


def memberships(db: Connection, key_hash: str) -> list[Member]:
    """Whom a browser or a personal link stands for: at most one member in each class."""
    query = select(members).join(member_keys).where(member_keys.c.hash == key_hash)
    return fetch(db, Member, query.order_by(members.c.created_at.desc()))


def assignments_of(db: Connection, class_id: str) -> list[Assignment]:
    query = select(assignments).where(assignments.c.class_id == class_id)
    return fetch(db, Assignment, query.order_by(assignments.c.created_at))


def assignment(db: Connection, id: str, class_id: str | None = None) -> Assignment:
    for found in fetch(db, Assignment, select(assignments).where(assignments.c.id == id)):
        if class_id in (None, found.class_id):
            return found
    raise NotFound(_("There is no such assignment."))


def extensions_of(
    db: Connection, assignment_id: str, member_id: str | None = None
) -> dict[str, Extension]:
    """By member."""
    query = select(extensions).where(extensions.c.assignment_id == assignment_id)
    if member_id:
        query = query.where(extensions.c.member_id == member_id)
    return {each.member_id: each for each in fetch(db, Extension, query)}


def class_attempt(db: Connection, attempt_id: str) -> ClassAttempt | None:
    """None for practice."""
    query = select(class_attempts).where(class_attempts.c.attempt_id == attempt_id)
    return next(iter(fetch(db, ClassAttempt, query)), None)
