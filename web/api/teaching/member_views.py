"""What a member may see of a class. Before the due time, nothing here depends on a hidden check."""

from sqlalchemy import Connection

from labs.hiding import has_hidden
from web.accounts.signatures import Signer
from web.api.prose import Prose
from web.api.teaching.score_schemas import MyAssignment, MyClass, MyStep
from web.api.teaching.score_views import attempt_summaries, revealed, step_score
from web.classes import enrolment, marks, records, rules, scores
from web.classes.lessons import pinned
from web.classes.records import Assignment, Member
from web.classes.scores import Credit, Standing
from web.classes.withholding import is_withheld


def my_class(db: Connection, signer: Signer, member: Member, address: str) -> MyClass:
    return MyClass(
        id=member.class_id,
        title=records.class_by_id(db, member.class_id).title,
        name=member.name,
        personal_url=address + enrolment.personal_path(signer, member),
        assignments=[
            _assignment(db, each, member) for each in records.assignments_of(db, member.class_id)
        ],
    )


def _assignment(db: Connection, assignment: Assignment, member: Member) -> MyAssignment:
    lesson, opened = pinned(db, assignment.lesson_digest), assignment.open
    (standing,) = scores.standings(db, assignment, member)
    prose = Prose(lesson)
    steps = [_step(db, assignment, standing, each, prose) for each in standing.credits if opened]
    withheld = scores.total(step.max_score for step in steps if step.status == "withheld")
    overridden = standing.override is not None
    return MyAssignment(
        id=assignment.id,
        title=prose.passage(lesson.title).text,
        summary=prose.passage(lesson.summary).text if opened else "",
        minutes=lesson.minutes,
        open=opened,
        opens_at=assignment.opens_at,
        due_at=standing.due_at,
        extended=standing.due_at != assignment.due_at,
        hints=assignment.hints,
        solutions=assignment.solutions,
        hand_in=assignment.hand_in,
        attempts_left=rules.attempts_left(db, assignment, member),
        attempts=attempt_summaries(db, assignment, member),
        score=standing.score if overridden else scores.total(step.score for step in steps),
        max_score=standing.max_score,
        withheld=0 if overridden else withheld,
        overridden=overridden,
        steps=steps,
    )


def _step(
    db: Connection, assignment: Assignment, standing: Standing, credit: Credit, prose: Prose
) -> MyStep:
    step = credit.step
    score = dict(step_score(credit), title=prose.passage(step.title, step).text)
    if is_withheld(assignment, prose.lesson, step, standing.due_at):
        sealed = {"status": "withheld", "score": 0, "passed_at": None}
        return MyStep(**score | sealed, checks=[])
    if assignment.hand_in or not has_hidden(step):
        return MyStep(**score, checks=[])
    own = marks.where(
        db, assignment_id=assignment.id, member_id=standing.member.id, step=credit.index
    )
    passes = [mark.verdict for mark in own if mark.status == "pass"]
    failures = [mark.verdict for mark in reversed(own) if mark.status == "fail"]
    verdict = next(iter(passes + failures), None)
    checks = [check for check in verdict.checks if check.hidden] if verdict else []
    return MyStep(**score, checks=revealed(checks))
