"""An assignment's scores, and a class's personal links, as files for other programs."""

from sqlalchemy import Connection, select

from checker.grading.formats import render
from checker.grading.formats.sheet import Row, Sheet, line
from checker.grading.matching import completed
from checker.grading.results import Result, StepResult
from checker.verdicts import CheckVerdict, StepVerdict, say
from sandbox.tree import Entry
from web.accounts.signatures import Signer
from web.classes import enrolment, records, scores
from web.classes.lessons import pinned
from web.classes.marks import snapshot, where
from web.classes.records import Assignment
from web.classes.scores import Credit, Standing
from web.errors import NotFound
from web.grading import submissions
from web.languages import _
from web.store.teaching import marks


def export(db: Connection, assignment: Assignment, format: str) -> str:
    lesson = pinned(db, assignment.lesson_digest)
    steps = scores.scored_steps(lesson, assignment.hand_in).values()
    sheet = Sheet(
        lesson.title, scores.max_score(lesson, assignment.hand_in), tuple(step.id for step in steps)
    )
    own = select(marks.c.member_id, marks.c.step, marks.c.status, marks.c.id).where(
        marks.c.assignment_id == assignment.id, marks.c.status.in_(("pass", "fail"))
    )
    # A step's evidence is its first pass, or else its last failure.
    telling: dict[tuple[str, int], tuple[str, int]] = {}
    for member_id, index, status, id in db.execute(own.order_by(marks.c.worked_at)):
        if telling.get((member_id, index), ("fail",))[0] == "fail":
            telling[member_id, index] = status, id

    def row(standing: Standing) -> Row:
        member = standing.member
        if standing.hand_in:
            return _handed_in(db, standing, standing.hand_in.id)
        ids = [found[1] for c in standing.credits if (found := telling.get((member.id, c.index)))]
        said = db.execute(select(marks.c.step, marks.c.verdict).where(marks.c.id.in_(ids)))
        verdicts = {index: StepVerdict.model_validate(verdict) for index, verdict in said}
        return Row(member.name, member.student, _result(standing, verdicts))

    return "".join(render(format, sheet, map(row, scores.standings(db, assignment))))


def links(db: Connection, signer: Signer, class_id: str, address: str) -> str:
    """For a mail merge. The mark at its start tells a spreadsheet that it is UTF-8."""
    rows = [
        line(each.name, each.email, each.section, address + enrolment.personal_path(signer, each))
        for each in records.members_of(db, class_id)
    ]
    return "".join(["\ufeff", line("Name", "Email", "Section", "Link"), *rows])


def files_of(db: Connection, assignment: Assignment, mark_id: int) -> dict[str, Entry]:
    """The workdir's files as they were judged."""
    workdir = f"{pinned(db, assignment.lesson_digest).sandbox.workdir}/"
    for mark in where(db, id=mark_id, assignment_id=assignment.id):
        if mark.submission_id:
            return submissions.entries(db, mark.submission_id)
        if kept := snapshot(db, mark):
            return {
                path.removeprefix(workdir): entry
                for path, entry in sorted(kept.files.entries.items())
                if entry.kind == "file" and path.startswith(workdir) and "/.terraform/" not in path
            }
    raise NotFound(_("No such work is kept."))


def _handed_in(db: Connection, standing: Standing, id: int) -> Row:
    sent, own = submissions.whole(db, id), where(db, submission_id=id)
    result = _result(standing, {mark.step: mark.verdict for mark in own if mark.verdict})
    if graded := sent.result:
        said = {
            "problems": graded.problems,
            "notes": result.notes + graded.notes,
            "run": graded.run,
        }
        result = result.model_copy(update=said)
    return Row(standing.member.name, completed(standing.member.student, sent.student), result)


def _result(standing: Standing, verdicts: dict[int, StepVerdict]) -> Result:
    """A score that a verdict may yet raise is an `error`, and so is never imported as it is."""
    steps = tuple(
        StepResult(
            id=credit.step.id,
            title=credit.step.title,
            score=credit.score,
            max_score=credit.step.points,
            evidence=_evidence(credit, verdicts.get(credit.index)),
        )
        for credit in standing.credits
    )
    override = standing.override
    unsettled = not override and any(credit.status == "pending" for credit in standing.credits)
    return Result(
        status="error" if unsettled else "graded",
        score=None if unsettled else standing.score,
        max_score=standing.max_score,
        steps=steps,
        problems=(say("score.pending"),) if unsettled else (),
        notes=(say("score.override", by=override.by, reason=override.reason),) if override else (),
    )


def _evidence(credit: Credit, verdict: StepVerdict | None) -> StepVerdict:
    if verdict and credit.status in ("passed", "failed"):
        return verdict
    reason = "untried" if credit.status == "failed" else credit.status
    why = CheckVerdict(
        kind="",
        verdict="error" if reason == "pending" else "fail",
        messages=(say(f"score.{reason}"),),
    )
    return StepVerdict(verdict=why.verdict, checks=(why,))
