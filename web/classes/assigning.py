"""Setting assignments, changing their rules and their lesson, and taking them away."""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select, update

from labs.model import Lesson
from web.classes import enrolment, lessons, records, scores
from web.classes.records import Assignment, Extension
from web.classes.scores import Standing
from web.errors import Malformed, NotNow
from web.languages import _
from web.store import attempts, tables, teaching
from web.store.rows import new_id
from web.store.teaching import assignments, class_attempts, classes, extensions, overrides


def assign(db: Connection, class_id: str, lesson: Lesson, /, **rules: object) -> Assignment:
    attempts.pin(db, lesson)
    row = {"class_id": class_id, "lesson_id": lesson.id, "lesson_digest": lesson.digest, **rules}
    db.execute(insert(assignments).values(id=(id := new_id()), created_at=datetime.now(UTC), **row))
    return _coherent(db, id)


def change_rules(db: Connection, id: str, /, **rules: object) -> Assignment:
    was = records.assignment(db, id)
    if rules.get("hand_in", was.hand_in) != was.hand_in and _is_scored(db, id):
        raise NotNow(_("Students have begun, so the assignment must keep its way of scoring."))
    if rules:
        db.execute(update(assignments).filter_by(id=id).values(rules))
    scores.settle(db, id)
    return _coherent(db, id)


def extend(db: Connection, id: str, extension: Extension) -> None:
    """One that gives nothing is removed."""
    assignment = records.assignment(db, id)
    if extension.due_at and not (assignment.due_at and assignment.due_at < extension.due_at):
        raise Malformed(_("An extension needs a due time to extend, and must end after it."))
    db.execute(delete(extensions).filter_by(assignment_id=id, member_id=extension.member_id))
    if extension.due_at or extension.extra_attempts:
        db.execute(insert(extensions).values(assignment_id=id, **dict(extension)))
    scores.settle(db, id, extension.member_id)


def foresee(db: Connection, id: str, lesson: Lesson) -> list[tuple[Standing, Standing]]:
    """Before and after, for each member whose score a mend would move. Raises NotNow."""
    assignment = records.assignment(db, id)
    was = lessons.pinned(db, assignment.lesson_digest)
    before, after = (scores.scored_steps(each, hand_in=True).keys() for each in (was, lesson))
    if assignment.hand_in and before != after and _is_scored(db, id):
        raise NotNow(_("Files have been handed in, so the lesson must score the same steps."))
    if (reason := lessons.why_not_a_mend(was, lesson)) and holds_work(db, id):
        raise NotNow(reason)
    now, then = scores.standings(db, assignment), scores.standings(db, assignment, lesson=lesson)
    return [
        (old, new)
        for old, new in zip(now, then, strict=True)
        if old.earned != new.earned or (old.score and old.max_score != new.max_score)
    ]


def mend(db: Connection, id: str, lesson: Lesson, seen: str | None) -> list[str]:
    """Move the assignment and its attempts to `lesson`, and name those. No verdict changes.

    `seen` is the digest of the version whose score changes the instructor has been shown.
    """
    if foresee(db, id, lesson) and seen != lesson.digest:
        raise NotNow(_("The edited lesson's points change scores. Look at the changes first."))
    if lessons.why_not_a_mend(lessons.pinned(db, records.assignment(db, id).lesson_digest), lesson):
        db.execute(delete(class_attempts).filter_by(assignment_id=id))  # previews
    attempts.pin(db, lesson)
    own = select(class_attempts.c.attempt_id).filter_by(assignment_id=id)
    moved = update(tables.attempts).where(tables.attempts.c.id.in_(own))
    db.execute(moved.values(lesson_digest=lesson.digest))
    owed = update(teaching.marks).filter_by(assignment_id=id, status="pending")
    db.execute(owed.values(errors=0, retry_at=None))
    handed_in = select(teaching.submissions.c.id).filter_by(assignment_id=id)
    queued = update(teaching.tasks).where(teaching.tasks.c.submission_id.in_(handed_in))
    db.execute(queued.values(errors=0, retry_at=None))
    change_rules(db, id, lesson_digest=lesson.digest)
    return list(db.scalars(own))


def holds_work(db: Connection, id: str) -> bool:
    return any(
        db.scalar(
            select(table.c.member_id)
            .where(table.c.assignment_id == id, table.c.member_id.is_not(None))
            .limit(1)
        )
        for table in (class_attempts, teaching.marks, overrides)
    )


def unassign(db: Connection, id: str, *, discard: bool) -> list[str]:
    """Name the attempts that it had. Nobody can open them now, and they go when they are old."""
    if not discard and holds_work(db, id):
        raise NotNow(_("This would delete students' work and scores. Confirm that you mean to."))
    orphans = list(db.scalars(select(class_attempts.c.attempt_id).filter_by(assignment_id=id)))
    for attempt_id in orphans:
        enrolment.void_token(db, attempt_id)
    db.execute(delete(assignments).filter_by(id=id))
    return orphans


def disband(db: Connection, class_id: str, *, discard: bool) -> list[str]:
    """As `unassign`, for a whole class."""
    every = records.assignments_of(db, class_id)
    orphans = [id for each in every for id in unassign(db, each.id, discard=discard)]
    db.execute(delete(classes).filter_by(id=class_id))
    return orphans


def forget_previews(db: Connection, id: str) -> None:
    """Those that have ended become plain attempts, which are deleted when they are old."""
    ended = select(tables.attempts.c.id).where(tables.attempts.c.slot.is_(None))
    previews = delete(class_attempts).filter_by(assignment_id=id, member_id=None)
    db.execute(previews.where(class_attempts.c.attempt_id.in_(ended)))


def _is_scored(db: Connection, id: str) -> bool:
    tops = (
        select(table.c.id).filter_by(assignment_id=id)
        for table in (teaching.marks, teaching.submissions)
    )
    return any(db.scalar(each.limit(1)) for each in tops)


def _coherent(db: Connection, id: str) -> Assignment:
    found = records.assignment(db, id)
    if found.opens_at and found.due_at and found.due_at <= found.opens_at:
        raise Malformed(_("The due time must come after the opening time."))
    if found.hand_in and not scores.scored_steps(lessons.pinned(db, found.lesson_digest), True):
        raise Malformed(_("This lesson has nothing to grade: no step has both checks and points."))
    if not found.hand_in:
        lessons.require_judgeable(lessons.pinned(db, found.lesson_digest))
    return found
