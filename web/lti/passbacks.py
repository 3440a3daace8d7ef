"""What each gradebook is owed. A row holds no score to send, so only the latest is ever sent."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from pylti1p3.grade import Grade
from sqlalchemy import Connection, select, update

from web.classes import records, scores
from web.classes.lessons import pinned
from web.classes.records import is_past
from web.classes.withholding import is_withheld
from web.store.lti import courses, learners, links, passbacks
from web.store.rows import Record, fetch

LONGEST_PAUSE = 3600
WHILE_PENDING = timedelta(seconds=15)

_CANVAS = "https://canvas.instructure.com/lti/submission"


class Passback(Record):
    link_id: str
    member_id: str
    version: int
    score: float | None
    max_score: float | None
    progress: str | None
    errors: int
    assignment_id: str
    line_item: str
    subject: str


@dataclass(frozen=True)
class Report:
    score: float
    max_score: float
    progress: str
    worked_at: datetime


@dataclass(frozen=True)
class Errand:
    passback: Passback
    report: Report | None
    """None if the gradebook needs no news."""
    again_at: datetime | None
    """When the report may change though no score does."""

    def grade(self) -> Grade:
        assert self.report
        worked_at = _written(self.report.worked_at)
        # Canvas shows only what is FullyGraded. It would count each post as another submission,
        # and as a late one if it came after the due time.
        canvas = {"new_submission": self.passback.score is None, "submitted_at": worked_at}
        return (
            Grade()
            .set_user_id(self.passback.subject)
            .set_score_given(self.report.score)
            .set_score_maximum(self.report.max_score)
            .set_activity_progress(self.report.progress)
            .set_grading_progress("FullyGraded")
            .set_timestamp(_written(datetime.now(UTC)))
            .set_extra_claims({_CANVAS: canvas})
        )


def platforms_owed(db: Connection) -> list[str]:
    query = select(courses.c.platform_id).select_from(passbacks.join(links).join(courses))
    return list(db.scalars(query.where(passbacks.c.look_at <= datetime.now(UTC)).distinct()))


def next_errand(db: Connection, platform_id: str) -> Errand | None:
    whose = learners.c.member_id == passbacks.c.member_id
    query = (
        select(passbacks, links.c.assignment_id, links.c.line_item, learners.c.subject)
        .select_from(passbacks.join(links).join(courses).join(learners, whose))
        .where(courses.c.platform_id == platform_id, passbacks.c.look_at <= datetime.now(UTC))
    )
    for passback in fetch(db, Passback, query.order_by(passbacks.c.look_at).limit(1)):
        return _errand(db, passback)
    return None


def _errand(db: Connection, passback: Passback) -> Errand:
    assignment = records.assignment(db, passback.assignment_id)
    member = records.member(db, assignment.class_id, passback.member_id)
    (standing,) = scores.standings(db, assignment, member)
    lesson, due_at = pinned(db, assignment.lesson_digest), standing.due_at
    now, over = datetime.now(UTC), is_past(due_at)
    again_at = None if over else due_at
    shown = [c for c in standing.credits if not is_withheld(assignment, lesson, c.step, due_at)]
    if member.dropped or not standing.max_score:
        return Errand(passback, None, None)
    if not standing.override and any(credit.status == "pending" for credit in shown):
        return Errand(passback, None, now + WHILE_PENDING)
    score = standing.score if standing.override else scores.total(c.score for c in shown)
    ended = over or bool(standing.hand_in)
    final = bool(standing.override) or (ended and any(c.status != "untried" for c in shown))
    times = [credit.passed_at for credit in shown if credit.score and credit.passed_at]
    report = Report(
        score,
        standing.max_score,
        "Completed" if final or score == standing.max_score else "InProgress",
        max(times, default=min(now, due_at or now)),
    )
    told = (passback.score, passback.max_score, passback.progress)
    has_begun = score or final or passback.score is not None
    is_news = has_begun and told != (report.score, report.max_score, report.progress)
    # A post that failed may yet have been taken, so what the gradebook holds is unknown.
    return Errand(passback, report if is_news or passback.errors else None, again_at)


def done(db: Connection, errand: Errand) -> None:
    passback = errand.passback
    row = update(passbacks).filter_by(link_id=passback.link_id, member_id=passback.member_id)
    if report := errand.report:
        told = {"score": report.score, "max_score": report.max_score, "progress": report.progress}
        db.execute(row.values(**told, errors=0, problem=None))
    elif not errand.again_at:
        db.execute(row.values(errors=0, problem=None))
    # A score that changed meanwhile leaves the row due.
    db.execute(row.filter_by(version=passback.version).values(look_at=errand.again_at))


def failed(db: Connection, passback: Passback, problem: str) -> None:
    errors = passback.errors + 1
    retry_at = datetime.now(UTC) + timedelta(seconds=min(2**errors, LONGEST_PAUSE))
    row = update(passbacks).filter_by(link_id=passback.link_id, member_id=passback.member_id)
    db.execute(row.values(errors=errors, problem=problem, look_at=retry_at))


def resend(db: Connection, class_id: str) -> None:
    """Every score at once, also those that the platform has taken."""
    own = passbacks.c.link_id.in_(select(links.c.id).filter_by(class_id=class_id))
    anew = {"progress": None, "look_at": datetime.now(UTC), "version": passbacks.c.version + 1}
    db.execute(update(passbacks).where(own).values(anew))


def _written(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
