"""Marks: a member's work on a step at one moment, with its snapshot and its verdict.

A mark is kept as soon as the work is stored, before any check. So it is the time of the work that
meets the due time, however late its verdict comes, and a verdict that the live sandbox fails to
give can be had from the snapshot.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Literal

from sqlalchemy import Connection, delete, insert, select, update

from checker.steps import Opening
from checker.verdicts import StepVerdict
from labs.hiding import has_hidden
from labs.model import Lesson
from web.classes import records, scores
from web.classes.lessons import pinned
from web.store import attempts, snapshots
from web.store.attempts import Attempt
from web.store.rows import Record, fetch
from web.store.snapshots import Checkpoint
from web.store.teaching import marks, remarks

Status = Literal["unjudged", "pending", "pass", "fail", "spare"]
"""`unjudged` awaits a live check, and `pending` one of its snapshot. `spare` follows a pass, and
is kept in case a regrade takes that away."""

MAX_KEPT = 16
"""For each step of an attempt, before the due time and again after it."""


@dataclass(frozen=True)
class Work:
    checkpoint: Checkpoint
    digest: str
    """Equal for two checkpoints that no check could tell apart."""
    at: datetime
    requested: bool


@dataclass(frozen=True)
class Judgement:
    lesson: Lesson
    digest: str
    """That of the work that was judged."""
    verdict: StepVerdict
    """Of the visible checks."""


class Mark(Record):
    id: int
    assignment_id: str
    member_id: str
    attempt_id: str | None
    submission_id: int | None = None
    """A hand-in's mark has this, and no attempt."""
    step: int
    work: str
    worked_at: datetime
    requested: bool
    opening: Opening
    answers: list[list[str]]
    status: Status
    lesson_digest: str
    """The version that gave the verdict."""
    verdict: StepVerdict | None
    judged_at: datetime | None
    errors: int


def of_member(db: Connection, assignment_id: str, member_id: str) -> list[Mark]:
    return where(db, assignment_id=assignment_id, member_id=member_id)


def where(db: Connection, **values: object) -> list[Mark]:
    """Oldest first."""
    query = select(marks).filter_by(**values).order_by(marks.c.worked_at, marks.c.id)
    return fetch(db, Mark, query)


def snapshot(db: Connection, mark: Mark) -> Checkpoint | None:
    return snapshots.load(db, mark.attempt_id, _role(mark.id)) if mark.attempt_id else None


def keep(db: Connection, sandbox_id: str, work: Work) -> None:
    """Note how the open step stands, unless that is noted already."""
    attempt = attempts.held_by(db, sandbox_id)
    if not (link := _scored(db, attempt)):
        return
    kept = where(db, attempt_id=attempt.id, step=attempt.step)
    if kept and _same(kept[-1], attempt, db, work.digest):
        mark = kept[-1]
    else:
        mark = _add(db, attempt, link, work, kept)
    if work.requested:
        # No live check follows a pass, so a press of Check is what asks for the hidden ones.
        owed = attempt.passed and mark.status == "unjudged"
        change(db, mark.id, requested=True, status="pending" if owed else mark.status)


def hear(db: Connection, sandbox_id: str, work: Work, judgement: Judgement) -> None:
    """Give a live verdict to the work that was judged. `work` is what is stored by now."""
    attempt, verdict = attempts.held_by(db, sandbox_id), judgement.verdict
    if verdict.verdict == "busy" or not (link := _scored(db, attempt)):
        return
    status: Status = "fail" if verdict.verdict == "fail" else "pending"
    if verdict.verdict == "pass" and not has_hidden(judgement.lesson.steps[attempt.step]):
        status = "pass"
    kept = where(db, attempt_id=attempt.id, step=attempt.step)
    mark = next((m for m in reversed(kept) if _same(m, attempt, db, judgement.digest)), None)
    if mark and (mark.status, mark.lesson_digest) == ("pass", judgement.lesson.digest):
        return
    if mark is None or mark.status in ("pass", "fail"):
        if verdict.verdict != "pass" and (mark or work.digest != judgement.digest):
            return
        mark = _add(db, attempt, link, work, kept)
    decide(db, mark, status, verdict, judgement.lesson.digest)


def decide(db: Connection, mark: Mark, status: Status, verdict: StepVerdict, digest: str) -> None:
    said = verdict.model_dump(mode="json")
    change(db, mark.id, status=status, verdict=said, lesson_digest=digest, judged_at=_now())
    if status == "pass":
        scores.settle(db, mark.assignment_id, mark.member_id)


def is_owed(db: Connection, mark: Mark) -> bool:
    """Whether it still needs a verdict. If so it is `pending`, and gives way to no newer work."""
    if not _undecided(db, mark):
        return False
    owed = not passed_by(db, mark.assignment_id, mark.member_id, mark.step, mark.worked_at)
    change(db, mark.id, status="pending" if owed else "spare")
    return owed


def make_good(db: Connection, mark: Mark, verdict: StepVerdict | None, digest: str) -> None:
    """Record its snapshot's verdict. Without one, try again: soon at first, daily in the end."""
    if not _undecided(db, mark):
        return
    if verdict:
        decide(db, mark, "pass" if verdict.verdict == "pass" else "fail", verdict, digest)
    else:
        pause = min(timedelta(seconds=5 * 4 ** min(mark.errors, 8)), timedelta(days=1))
        change(db, mark.id, errors=mark.errors + 1, retry_at=_now() + pause)


def change(db: Connection, id: int, **values: object) -> None:
    db.execute(update(marks).filter_by(id=id).values(values))


def passed_by(db: Connection, assignment_id: str, member_id: str, step: int, at: datetime) -> bool:
    own = select(marks.c.id).filter_by(assignment_id=assignment_id, member_id=member_id, step=step)
    return bool(db.scalar(own.filter_by(status="pass").where(marks.c.worked_at <= at).limit(1)))


def discard(db: Connection, mark_id: int, attempt_id: str | None) -> None:
    db.execute(delete(marks).filter_by(id=mark_id))
    if attempt_id:
        snapshots.drop(db, attempt_id, _role(mark_id))


def _undecided(db: Connection, mark: Mark) -> bool:
    return db.scalar(select(marks.c.status).filter_by(id=mark.id)) in ("pending", "unjudged")


def _scored(db: Connection, attempt: Attempt) -> tuple[str, str] | None:
    """The assignment and the member, if work on the open step can earn anything."""
    link = records.class_attempt(db, attempt.id)
    if not link or not link.member_id or attempt.skip is not None:
        return None
    if records.assignment(db, link.assignment_id).hand_in:
        return None
    checked = pinned(db, attempt.lesson_digest).steps[attempt.step].checks
    return (link.assignment_id, link.member_id) if checked else None


def _answers(db: Connection, attempt: Attempt) -> list[list[str]]:
    given = attempt.answers.get(attempt.step, {})
    quizzes = pinned(db, attempt.lesson_digest).steps[attempt.step].quizzes
    return [given.get(number, []) for number in range(len(quizzes))]


def _same(mark: Mark, attempt: Attempt, db: Connection, digest: str) -> bool:
    now = (digest, attempt.opening, _answers(db, attempt))
    return (mark.work, mark.opening, mark.answers) == now


def _add(
    db: Connection, attempt: Attempt, link: tuple[str, str], work: Work, kept: list[Mark]
) -> Mark:
    assert attempt.sandbox_id, "only a live attempt has new work"
    assignment_id, member_id = link
    extension = records.extensions_of(db, assignment_id, member_id).get(member_id)
    due_at = records.assignment(db, assignment_id).due_with(extension)
    row = {
        "assignment_id": assignment_id,
        "member_id": member_id,
        "attempt_id": attempt.id,
        "step": attempt.step,
        "work": work.digest,
        "worked_at": work.at,
        "requested": work.requested,
        "opening": attempt.opening.model_dump(mode="json"),
        "answers": _answers(db, attempt),
        "status": "spare" if passed_by(db, *link, attempt.step, work.at) else "unjudged",
        "lesson_digest": attempt.lesson_digest,
        "errors": 0,
    }
    (mark,) = fetch(db, Mark, insert(marks).values(row).returning(marks))
    snapshots.save(db, attempt.sandbox_id, _role(mark.id), work.checkpoint)
    beside = [m for m in kept if not due_at or (m.worked_at <= due_at) == (work.at <= due_at)]
    regraded = set(
        db.scalars(select(remarks.c.mark_id).join(marks).filter_by(attempt_id=attempt.id))
    )
    if gone := least_telling([each for each in beside if each.id not in regraded]):
        discard(db, gone.id, attempt.id)
    return mark


def least_telling(kept: list[Mark]) -> Mark | None:
    """The mark that makes way for a new one, if any must. A pass never does."""
    if kept and kept[-1].status in ("unjudged", "spare") and not kept[-1].requested:
        return kept[-1]
    others = [mark for mark in kept if mark.status != "pass"]
    if len(others) < MAX_KEPT:
        return None
    # One that still awaits its verdict may be the only work that was right.
    others = [mark for mark in others if mark.status != "pending"] or others
    repeats = [mark for before, mark in pairwise(others) if mark.verdict == before.verdict]
    unasked = [mark for mark in repeats if not mark.requested]
    return unasked[0] if unasked else (repeats or others)[len(repeats or others) // 2]


def _role(mark_id: int) -> str:
    return f"mark-{mark_id}"


def _now() -> datetime:
    return datetime.now(UTC)
