"""Whose work an attempt is, for the student's own page."""

from datetime import datetime

from sqlalchemy import Connection

from web.classes import records
from web.store.rows import Record


class Coursework(Record):
    class_id: str
    class_title: str
    assignment_id: str
    name: str | None
    """The student's. None in a preview."""
    due_at: datetime | None
    """With the student's extension."""
    hand_in: bool


def coursework(db: Connection, attempt_id: str) -> Coursework | None:
    """None for practice."""
    if not (link := records.class_attempt(db, attempt_id)):
        return None
    assignment = records.assignment(db, link.assignment_id)
    name, extension = None, None
    if link.member_id:
        name = records.member(db, assignment.class_id, link.member_id).name
        extension = records.extensions_of(db, assignment.id, link.member_id).get(link.member_id)
    return Coursework(
        class_id=assignment.class_id,
        class_title=records.class_by_id(db, assignment.class_id).title,
        assignment_id=assignment.id,
        name=name,
        due_at=assignment.due_with(extension),
        hand_in=assignment.hand_in,
    )
