"""Hand-ins as their member and the class's staff see them."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from checker.grading.formats.text import remarks
from checker.grading.results import Result
from labs.hiding import has_hidden
from labs.model import Lesson
from web.api.prose import Prose
from web.api.schemas import Schema
from web.classes import records, scores
from web.classes.counting import HandedIn
from web.classes.lessons import pinned
from web.classes.records import Assignment, Member
from web.classes.scores import Standing
from web.grading import hand_ins, submissions
from web.grading.submissions import Kind, Listed, State, Submission
from web.languages import translations


class HandInView(Schema):
    id: int
    kind: Kind
    member_id: str | None
    name: str
    """The member's, or what a bulk download calls it."""
    received_at: datetime
    digest: str
    late: bool
    counts: bool
    """Whether the member's score is this one's."""
    state: State | Literal["withheld"]
    """A member sees `withheld` until the due time, if the lesson has hidden checks."""
    score: float | None
    """What it is worth if it is in time. A dry run has none."""
    max_score: float


class StepReport(Schema):
    id: str
    title: str
    passed: bool
    partial: bool
    """A dry run has left the step's hidden checks out."""
    max_score: float
    message: str


class Receipt(HandInView):
    files: list[Listed]
    steps: list[StepReport]
    remarks: str
    """What is said of the files as a whole."""


class MyHandIns(Schema):
    left: int | None
    hand_ins: list[HandInView]
    """Newest first."""
    dry_run: HandInView | None


class Absentee(Schema):
    id: str
    name: str


class ClassHandIns(Schema):
    hand_ins: list[HandInView]
    """Newest first."""
    unmatched: list[HandInView]
    missing: list[Absentee]


def my_hand_ins(db: Connection, assignment: Assignment, member: Member) -> MyHandIns:
    (standing,) = scores.standings(db, assignment, member)
    lesson = pinned(db, assignment.lesson_digest)
    own = submissions.where(db, assignment_id=assignment.id, member_id=member.id)
    views = [_view(each, lesson, standing, staff=False) for each in reversed(own)]
    return MyHandIns(
        left=hand_ins.left(db, assignment, member),
        hand_ins=[each for each in views if each.kind != "dry_run"],
        dry_run=next((each for each in views if each.kind == "dry_run"), None),
    )


def class_hand_ins(db: Connection, assignment: Assignment) -> ClassHandIns:
    standings = {each.member.id: each for each in scores.standings(db, assignment)}
    lesson = pinned(db, assignment.lesson_digest)
    views = [
        _view(each, lesson, standings.get(each.member_id or ""), staff=True)
        for each in reversed(submissions.where(db, assignment_id=assignment.id))
        if each.kind != "dry_run" and (not each.member_id or each.member_id in standings)
    ]
    absent = (each.member for each in standings.values() if not each.hand_in)
    return ClassHandIns(
        hand_ins=[each for each in views if each.member_id],
        unmatched=[each for each in views if not each.member_id],
        missing=[Absentee(id=member.id, name=member.name) for member in absent],
    )


def receipt(db: Connection, assignment: Assignment, id: int, reader: Member | None) -> Receipt:
    """`reader` is None for staff."""
    own = {"member_id": reader.id} if reader else {}
    sent = submissions.whole(db, id, assignment_id=assignment.id, **own)
    lesson, standing = pinned(db, assignment.lesson_digest), None
    if sent.member_id:
        member = records.member(db, assignment.class_id, sent.member_id)
        (standing,) = scores.standings(db, assignment, member)
    view = _view(sent, lesson, standing, staff=not reader)
    result = None if view.state == "withheld" else sent.result
    return Receipt(
        **dict(view),
        files=sent.files,
        steps=_steps(lesson, result, sent.kind == "dry_run") if result else [],
        remarks=remarks(result, translations()) if result else "",
    )


def _view(sent: Submission, lesson: Lesson, standing: Standing | None, staff: bool) -> HandInView:
    dry, due_at = sent.kind == "dry_run", standing.due_at if standing else None
    sealed = not (staff or dry) and hand_ins.is_sealed(lesson, due_at)
    timed = HandedIn(sent.id, sent.received_at, sent.kind == "download" and not sent.late)
    late = timed.is_late(due_at) if standing else sent.late
    return HandInView(
        **sent.model_dump(include={"id", "kind", "member_id", "received_at", "digest"}),
        name=standing.member.name if standing else sent.name,
        late=late and not dry,
        counts=bool(standing and standing.hand_in and standing.hand_in.id == sent.id and not late),
        state="withheld" if sealed else sent.state,
        score=None if sealed or dry else sent.score,
        max_score=scores.max_score(lesson, hand_in=True),
    )


def _steps(lesson: Lesson, result: Result, dry: bool) -> list[StepReport]:
    prose, steps = Prose(lesson), {step.id: step for step in lesson.steps}
    return [
        StepReport(
            id=each.id,
            title=prose.passage(each.title, steps.get(each.id)).text,
            passed=each.passed,
            partial=dry and each.id in steps and has_hidden(steps[each.id]),
            max_score=each.max_score,
            message=each.word(translations()),
        )
        for each in result.steps
    ]
