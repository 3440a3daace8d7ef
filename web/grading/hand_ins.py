"""A member's files for an assignment. Each hand-in has a mark for each step that is scored."""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from checker.grading.marking import judged_steps
from checker.grading.results import Result
from checker.opening import Opening
from labs.hiding import has_hidden
from labs.model import Lesson
from web.classes import records, scores
from web.classes.lessons import pinned
from web.classes.records import Assignment, Member, is_past
from web.errors import Malformed, NotAllowed, NotNow
from web.grading import submissions, tasks
from web.grading.submissions import Parcel, Submission
from web.languages import _, translations
from web.store import teaching
from web.store.teaching import marks

MOST = 100
"""Hand-ins of one member, where the assignment sets no lower limit."""


def require_files(assignment: Assignment) -> None:
    if not assignment.hand_in:
        raise NotNow(_("This assignment is scored in the lab, and takes no files."))


def is_sealed(lesson: Lesson, due_at: datetime | None) -> bool:
    """Whether a member learns nothing of a hand-in's grading. A step may require a hidden one, and
    even the time that grading takes could tell of it."""
    return any(map(has_hidden, judged_steps(lesson))) and not is_past(due_at)


def left(db: Connection, assignment: Assignment, member: Member) -> int | None:
    """None while the assignment sets no limit, and the server's is not reached."""
    extension = records.extensions_of(db, assignment.id, member.id).get(member.id)
    allowed, used = assignment.attempts_with(extension), len(_own(db, assignment, member))
    return max(0, (allowed or MOST) - used) if allowed or used >= MOST else None


def counts(db: Connection, assignment_id: str) -> dict[str, int]:
    """By member."""
    rows = teaching.submissions
    own = select(rows.c.member_id, func.count()).filter_by(assignment_id=assignment_id)
    return dict(
        db.execute(own.where(rows.c.kind != "dry_run").group_by(rows.c.member_id)).tuples().all()
    )


def require_open(db: Connection, assignment: Assignment, member: Member, dry: bool) -> None:
    """What can be told before the files are sent."""
    require_files(assignment)
    if not assignment.open:
        raise NotAllowed(_("This assignment has not opened yet."))
    if dry and any(not each.graded_at for each in _own(db, assignment, member, "dry_run")):
        raise NotNow(_("Your last dry run has not finished yet. Wait for its result."))
    if not dry and left(db, assignment, member) == 0:
        raise NotAllowed(_("You have no hand-ins left. Your last one that was in time counts."))


def receive(
    db: Connection, id: str, member: Member, parcel: Parcel, at: datetime, dry: bool
) -> int:
    """Refused files are not kept, and use up nothing. Nor do the same files twice in a row."""
    require_open(db, records.assignment(db, id), member, dry)
    if parcel.refusal:
        raise Malformed(parcel.refusal.message.word(translations()))
    links = {"assignment_id": id, "member_id": member.id}
    if dry:
        db.execute(delete(teaching.submissions).filter_by(kind="dry_run", **links))
    else:
        earlier = [each for each in submissions.where(db, **links) if each.kind != "dry_run"]
        if earlier and (earlier[-1].kind, earlier[-1].digest) == ("hand_in", parcel.digest):
            return earlier[-1].id
    kind: submissions.Kind = "dry_run" if dry else "hand_in"
    made = submissions.add(db, kind, parcel, member.name, at, None, False, **links)
    tasks.add(db, kind, [made])
    if not dry:
        mark(db, made)
    return made


def mark(db: Connection, submission_id: int) -> None:
    """Give it the marks that go with its member, if it has one, and with its result so far."""
    sent = submissions.whole(db, submission_id)
    db.execute(delete(marks).filter_by(submission_id=sent.id))
    if not (sent.assignment_id and sent.member_id):
        return
    assignment = records.assignment(db, sent.assignment_id)
    lesson = pinned(db, assignment.lesson_digest)
    shared = {
        "assignment_id": assignment.id,
        "member_id": sent.member_id,
        "submission_id": sent.id,
        "work": sent.digest,
        "worked_at": sent.received_at,
        "requested": True,
        "opening": Opening().model_dump(mode="json"),
        "answers": [],
        "status": "pending",
        "lesson_digest": lesson.digest,
        "errors": 0,
    }
    steps = scores.scored_steps(lesson, hand_in=True)
    db.execute(insert(marks).values(shared), [{"step": index} for index in steps])
    if sent.result:
        decide(db, sent, lesson, sent.result)


def decide(db: Connection, sent: Submission, lesson: Lesson, result: Result) -> None:
    if not (sent.assignment_id and sent.member_id):
        return
    own = update(marks).filter_by(submission_id=sent.id)
    for index, said in verdicts(lesson, result).items():
        judged = {"lesson_digest": lesson.digest, "judged_at": datetime.now(UTC)}
        db.execute(own.filter_by(step=index).values(said | judged))
    scores.settle(db, sent.assignment_id, sent.member_id)


def verdicts(lesson: Lesson, result: Result) -> dict[int, dict[str, object]]:
    """By a step's index: the `status` and `verdict` of its mark."""
    places = {step.id: index for index, step in enumerate(lesson.steps)}
    return {
        places[step.id]: {
            "status": "pass" if step.passed else "fail",
            "verdict": step.evidence.model_dump(mode="json"),
        }
        for step in result.steps
        if step.id in places
    }


def _own(
    db: Connection, assignment: Assignment, member: Member, kind: submissions.Kind = "hand_in"
) -> list[Submission]:
    return submissions.where(db, assignment_id=assignment.id, member_id=member.id, kind=kind)
