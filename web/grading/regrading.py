"""A regrade's part in hand-ins: each is graded whole, and its new result waits to be applied."""

from sqlalchemy import Connection, exists, insert, literal, select, update

from checker.grading.results import Result
from labs.model import Lesson
from web.classes.records import Assignment
from web.grading import hand_ins, submissions, tasks
from web.store import teaching
from web.store.teaching import marks, remarks, works

_ROWS = teaching.submissions


def begin(db: Connection, id: str, assignment: Assignment, every: bool) -> None:
    """Unless `every`, only those that another version of the lesson graded."""
    db.execute(update(_ROWS).filter_by(assignment_id=assignment.id).values(proposal=None))
    doubted = select(_ROWS.c.id).where(
        _ROWS.c.assignment_id == assignment.id,
        _ROWS.c.kind != "dry_run",
        _ROWS.c.graded_at.is_not(None),
        exists().where(works.c.submission_id == _ROWS.c.id),
    )
    if not every:
        doubted = doubted.where(_ROWS.c.lesson_digest != assignment.lesson_digest)
    theirs = select(literal(id), marks.c.id, literal("waiting")).where(
        marks.c.submission_id.in_(doubted)
    )
    db.execute(insert(remarks).from_select(["regrade_id", "mark_id", "status"], theirs))
    tasks.add(db, "regrade", db.scalars(doubted.order_by(_ROWS.c.id)).all(), regrade_id=id)


def propose(db: Connection, id: str, submission_id: int, lesson: Lesson, result: Result) -> None:
    own = select(marks.c.id).filter_by(submission_id=submission_id)
    found = update(remarks).filter_by(regrade_id=id)
    db.execute(found.where(remarks.c.mark_id.in_(own)).values(status="inconclusive"))
    if result.status == "graded":
        for index, said in hand_ins.verdicts(lesson, result).items():
            db.execute(found.where(remarks.c.mark_id.in_(own.filter_by(step=index))).values(said))
        proposal = result.model_dump(mode="json")
        db.execute(update(_ROWS).filter_by(id=submission_id).values(proposal=proposal))


def apply(db: Connection, assignment: Assignment, lesson: Lesson) -> None:
    own = select(_ROWS.c.id).filter_by(assignment_id=assignment.id)
    for id in db.scalars(own.where(_ROWS.c.proposal.is_not(None))).all():
        result = Result.model_validate(db.scalar(select(_ROWS.c.proposal).filter_by(id=id)))
        submissions.record(db, id, result, lesson.digest)
        # A part that was given to a member during the regrade has marks that it knows nothing of.
        hand_ins.decide(db, submissions.whole(db, id), lesson, result)
    db.execute(update(_ROWS).filter_by(assignment_id=assignment.id).values(proposal=None))
