"""Scores, their evidence and regrades, as a class's staff see them."""

from collections.abc import Iterable

from sqlalchemy import Connection

from checker.verdicts import CheckVerdict
from labs.model import Lesson
from web.api.schemas import AttemptSummary, CheckResult
from web.api.teaching.score_schemas import (
    MarkView,
    MendPreview,
    OverrideView,
    RegradeView,
    ScoreChange,
    ScoreDetail,
    ScoreView,
    StepScore,
)
from web.api.views import attempt_summary
from web.classes import assigning, marks, rules, scores
from web.classes.lessons import pinned
from web.classes.records import Assignment, Member
from web.classes.regrades import Report
from web.classes.scores import Credit, Standing
from web.grading import hand_ins
from web.languages import translations
from web.store import attempts


def score_views(db: Connection, assignment: Assignment) -> list[ScoreView]:
    counts = _counts(db, assignment)
    return [_score(each, counts) for each in scores.standings(db, assignment)]


def score_detail(db: Connection, assignment: Assignment, member: Member) -> ScoreDetail:
    (standing,) = scores.standings(db, assignment, member)
    steps = pinned(db, assignment.lesson_digest).steps
    hand_in = standing.hand_in.id if standing.hand_in else None
    counted = {(c.index, hand_in or c.passed_at) for c in standing.credits if c.status == "passed"}
    return ScoreDetail(
        **dict(_score(standing, _counts(db, assignment))),
        attempts=attempt_summaries(db, assignment, member),
        marks=[
            MarkView(
                **dict(mark),
                step_id=steps[mark.step].id,
                counted=mark.status == "pass"
                and (mark.step, mark.submission_id or mark.worked_at) in counted,
                checks=revealed(mark.verdict.checks if mark.verdict else ()),
            )
            for mark in marks.of_member(db, assignment.id, member.id)
        ],
        overrides=[OverrideView(**dict(each)) for each in standing.overrides],
    )


def attempt_summaries(
    db: Connection, assignment: Assignment, member: Member
) -> list[AttemptSummary]:
    lesson = pinned(db, assignment.lesson_digest)
    own = rules.attempts_of(db, assignment.id, member.id)
    return [attempt_summary(attempts.get(db, id), lesson) for id in own]


def revealed(checks: Iterable[CheckVerdict]) -> list[CheckResult]:
    return [
        CheckResult(
            verdict=check.verdict, message=check.word(translations(), reveal=True), advice=None
        )
        for check in checks
    ]


def step_score(credit: Credit) -> StepScore:
    return StepScore(
        id=credit.step.id,
        status=credit.status,
        score=credit.score,
        max_score=credit.step.points,
        passed_at=credit.passed_at,
    )


def regrade_view(report: Report) -> RegradeView:
    total = sum(report.counts.values())
    return RegradeView(
        id=report.regrade.id,
        state=report.state,
        done=total - report.counts.get("waiting", 0),
        total=total,
        inconclusive=report.counts.get("inconclusive", 0),
        changes=[_change(*pair) for pair in report.changes],
        created_at=report.regrade.created_at,
    )


def mend_preview(db: Connection, assignment: Assignment, lesson: Lesson) -> MendPreview:
    return MendPreview(
        version=lesson.digest,
        max_score=scores.max_score(lesson, assignment.hand_in),
        changes=[_change(*pair) for pair in assigning.foresee(db, assignment.id, lesson)],
    )


def _change(before: Standing, after: Standing) -> ScoreChange:
    return ScoreChange(
        member_id=before.member.id,
        name=before.member.name,
        before=before.earned,
        after=after.earned,
        gained=[id for id in after.passed if id not in before.passed],
        lost=[id for id in before.passed if id not in after.passed],
        overridden=before.override is not None,
    )


def _counts(db: Connection, assignment: Assignment) -> dict[str, int]:
    counts = hand_ins.counts if assignment.hand_in else rules.attempt_counts
    return counts(db, assignment.id)


def _score(standing: Standing, attempt_counts: dict[str, int]) -> ScoreView:
    return ScoreView(
        member_id=standing.member.id,
        name=standing.member.name,
        score=standing.score,
        earned=standing.earned,
        max_score=standing.max_score,
        due_at=standing.due_at,
        attempt_count=attempt_counts.get(standing.member.id, 0),
        override=OverrideView(**dict(standing.override)) if standing.override else None,
        steps=[*map(step_score, standing.credits)],
    )
