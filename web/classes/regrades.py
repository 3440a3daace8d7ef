"""Regrades: new verdicts on stored work, which count only once an instructor applies them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from checker.verdicts import StepVerdict
from web.classes import records, scores
from web.classes.lessons import judges_alike, pinned
from web.classes.marks import Mark
from web.classes.records import Assignment
from web.classes.scores import Standing
from web.errors import Malformed, NotFound, NotNow
from web.grading import regrading
from web.languages import _
from web.store.rows import Record, fetch, new_id
from web.store.teaching import marks, regrades, remarks

Finding = Literal["waiting", "pass", "fail", "spare", "inconclusive"]
DECIDED = ("pass", "fail", "spare")


class Regrade(Record):
    id: str
    lesson_digest: str
    created_at: datetime
    applied_at: datetime | None


@dataclass(frozen=True)
class Report:
    regrade: Regrade
    state: Literal["running", "ready", "applied", "stale"]
    counts: dict[str, int]
    """Of each finding."""
    changes: list[tuple[Standing, Standing]]
    """Before and after, for each member whose steps would score otherwise."""


def begin(db: Connection, id: str, account_id: str, step_ids: list[str] | None) -> Report:
    """It takes the place of any regrade of the assignment that was not applied."""
    assignment = records.assignment(db, id)
    steps = pinned(db, assignment.lesson_digest).steps
    if unknown := set(step_ids or ()) - {step.id for step in steps}:
        raise Malformed(_("The lesson has no step {step}.", step=min(unknown)))
    db.execute(delete(regrades).filter_by(assignment_id=id, applied_at=None))
    row = {"assignment_id": id, "lesson_digest": assignment.lesson_digest, "account_id": account_id}
    db.execute(insert(regrades).values(id=(made := new_id()), created_at=datetime.now(UTC), **row))
    if assignment.hand_in:
        regrading.begin(db, made, assignment, every=step_ids is not None)
    columns = (marks.c.id, marks.c.member_id, marks.c.step, marks.c.status, marks.c.lesson_digest)
    query = select(*columns).filter_by(assignment_id=id).where(marks.c.attempt_id.is_not(None))
    kept = db.execute(query).all()
    versions = {(mark.step, mark.lesson_digest) for mark in kept}
    chosen = {
        (index, digest)
        for index, digest in versions
        if (
            not judges_alike(pinned(db, digest).steps[index], steps[index])
            if step_ids is None
            else steps[index].id in step_ids
        )
    }
    doubted = {(m.member_id, m.step) for m in kept if (m.step, m.lesson_digest) in chosen}
    if rows := [{"mark_id": mark.id} for mark in kept if (mark.member_id, mark.step) in doubted]:
        db.execute(insert(remarks).values(regrade_id=made, status="waiting"), rows)
    return report(db, assignment, made)


def reports(db: Connection, assignment: Assignment) -> list[Report]:
    query = select(regrades.c.id).filter_by(assignment_id=assignment.id)
    newest = db.scalars(query.order_by(regrades.c.created_at.desc())).all()
    return [report(db, assignment, id) for id in newest]


def report(db: Connection, assignment: Assignment, id: str) -> Report:
    query = select(regrades).filter_by(id=id, assignment_id=assignment.id)
    if not (regrade := next(iter(fetch(db, Regrade, query)), None)):
        raise NotFound(_("There is no such regrade."))
    tally = select(remarks.c.status, func.count()).filter_by(regrade_id=id)
    counts = dict(db.execute(tally.group_by(remarks.c.status)).tuples().all())
    if regrade.applied_at:
        return Report(regrade, "applied", counts, [])
    if regrade.lesson_digest != assignment.lesson_digest:
        return Report(regrade, "stale", counts, [])
    if counts.get("waiting"):
        return Report(regrade, "running", counts, [])
    now, then = scores.standings(db, assignment), scores.standings(db, assignment, regrade_id=id)
    changes = [pair for pair in zip(now, then, strict=True) if pair[0].passed != pair[1].passed]
    return Report(regrade, "ready", counts, changes)


def apply(db: Connection, assignment_id: str, id: str) -> Report:
    found = report(db, assignment := records.assignment(db, assignment_id), id)
    if found.state != "ready":
        raise NotNow(_("This regrade is still running, is out of date, or has been applied."))
    now = datetime.now(UTC)
    decided = (remarks.c.regrade_id == id) & remarks.c.status.in_(DECIDED)
    pair = remarks.c.mark_id == marks.c.id
    db.execute(update(remarks).where(decided, pair).values(earlier=marks.c.verdict))
    new = {"status": remarks.c.status, "verdict": remarks.c.verdict, "judged_at": now}
    db.execute(
        update(marks).where(decided, pair).values(**new, lesson_digest=assignment.lesson_digest)
    )
    # Work that was kept meanwhile may have stood behind a pass that is gone now.
    other = marks.alias()
    behind = exists().where(
        *(other.c[name] == marks.c[name] for name in ("assignment_id", "member_id", "step")),
        other.c.status == "pass",
        other.c.worked_at <= marks.c.worked_at,
    )
    spare = update(marks).filter_by(assignment_id=assignment_id, status="spare")
    db.execute(spare.where(~behind).values(status="pending"))
    regrading.apply(db, assignment, pinned(db, assignment.lesson_digest))
    db.execute(update(regrades).filter_by(id=id).values(applied_at=now))
    scores.settle(db, assignment_id)
    return Report(found.regrade, "applied", found.counts, found.changes)


def withdraw(db: Connection, assignment: Assignment, id: str) -> None:
    if report(db, assignment, id).state == "applied":
        raise NotNow(_("This regrade has been applied, and stays on record."))
    db.execute(delete(regrades).filter_by(id=id))


def is_needless(db: Connection, id: str, mark: Mark) -> bool:
    """Whether the regrade has passed earlier work on the step, or has been withdrawn."""
    own = select(remarks.c.mark_id).filter_by(regrade_id=id)
    earlier = own.filter_by(status="pass").join(marks).where(marks.c.worked_at <= mark.worked_at)
    same = earlier.filter_by(
        assignment_id=mark.assignment_id, member_id=mark.member_id, step=mark.step
    )
    return not db.scalar(own.filter_by(mark_id=mark.id)) or bool(db.scalar(same.limit(1)))


def find(
    db: Connection, id: str, mark: Mark, finding: Finding, verdict: StepVerdict | None = None
) -> None:
    said = verdict.model_dump(mode="json") if verdict else None
    found = update(remarks).filter_by(regrade_id=id, mark_id=mark.id)
    db.execute(found.values(status=finding, verdict=said))
