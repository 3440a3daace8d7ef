"""A bulk download from Canvas or Moodle, matched to a class's roster."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection, update

from checker.grading.bulk import HandIn
from checker.grading.grader import refused
from checker.grading.matching import match
from checker.grading.students import Student
from web.classes import records, scores
from web.classes.lessons import pinned
from web.classes.records import Assignment
from web.grading import hand_ins, jobs, submissions, tasks
from web.grading.submissions import Parcel
from web.store import teaching
from web.store.database import Database


async def receive(store: Database, assignment: Assignment, parts: Sequence[HandIn]) -> int:
    """How many were new. The rest came with an earlier download, and are not graded again."""
    jobs.require_few(parts)
    lesson, now = await store.read(pinned, assignment.lesson_digest), datetime.now(UTC)
    new = 0
    for part, member_id in zip(parts, await store.read(_authors, assignment, parts), strict=True):
        parcel = await asyncio.to_thread(submissions.pack, lesson, part.read)
        new += await store.write(_add, assignment.id, part, member_id, parcel, now, new)
    return new


def assign(db: Connection, assignment: Assignment, id: int, member_id: str | None) -> None:
    """Say whose a part is, or with None that it is nobody's."""
    was = submissions.whole(db, id, assignment_id=assignment.id, kind="download")
    if member_id:
        records.member(db, assignment.class_id, member_id)
    db.execute(update(teaching.submissions).filter_by(id=id).values(member_id=member_id))
    hand_ins.mark(db, id)
    if was.member_id:
        scores.settle(db, assignment.id, was.member_id)


def _authors(db: Connection, assignment: Assignment, parts: Sequence[HandIn]) -> list[str | None]:
    """Whom an earlier part was given to stands. Two that fit one student are left to the staff."""
    roster = records.members_of(db, assignment.class_id)
    found = match([part.student for part in parts], [member.student for member in roster])
    earlier = submissions.where(db, assignment_id=assignment.id, kind="download")
    known = {each.student: each.member_id for each in earlier if each.student != Student()}
    doubtful = set(found.twice)
    return [
        known.get(part.student) or (None if at is None or at in doubtful else roster[at].id)
        for part, at in zip(parts, found.places, strict=True)
    ]


def _add(
    db: Connection,
    id: str,
    part: HandIn,
    member_id: str | None,
    parcel: Parcel,
    at: datetime,
    behind: int,
) -> bool:
    hand_ins.require_files(assignment := records.assignment(db, id))
    for last in submissions.where(db, assignment_id=id, kind="download", name=part.name)[-1:]:
        if last.digest == parcel.digest:
            if member_id and not last.member_id:
                assign(db, assignment, last.id, member_id)
            return False
    links = {"assignment_id": id, "member_id": member_id}
    made = submissions.add(db, "download", parcel, part.name, at, part.student, part.late, **links)
    if parcel.refusal:
        lesson = pinned(db, assignment.lesson_digest)
        submissions.record(db, made, refused(lesson, parcel.refusal), lesson.digest)
    else:
        tasks.add(db, "download", [made], behind)
    hand_ins.mark(db, made)
    return True
