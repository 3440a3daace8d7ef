"""Scores, worked out from marks each time, so that they follow the due time wherever it moves."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import Connection, Select, Table, bindparam, case, delete, func, insert, select

from checker.grading import marking
from labs.model import Lesson, Step
from web.classes import counting, records
from web.classes.counting import HandedIn
from web.classes.lessons import pinned
from web.classes.records import Assignment, Extension, Member
from web.store import lti, tables
from web.store.rows import Record, fetch
from web.store.teaching import accounts, class_attempts, marks, overrides, remarks, scores

StepStatus = Literal["passed", "late", "forfeited", "pending", "failed", "untried"]
"""Only `passed` scores. `forfeited`: skipped, or its solution was shown first. `pending`: the
server still owes a verdict."""

Query = Select[*tuple[Any, ...]]

_NEVER = datetime.max.replace(tzinfo=UTC)


class Override(Record):
    member_id: str
    score: float | None
    reason: str
    by: str
    created_at: datetime


@dataclass(frozen=True)
class Credit:
    index: int
    step: Step
    status: StepStatus
    passed_at: datetime | None

    @property
    def score(self) -> float:
        return self.step.points if self.status == "passed" else 0


@dataclass(frozen=True)
class Standing:
    """A member's best on each scored step, over all their attempts; or else one hand-in's."""

    member: Member
    extension: Extension | None
    due_at: datetime | None
    credits: list[Credit]
    overrides: list[Override]
    """Oldest first."""
    hand_in: HandedIn | None = None
    """The one that the credits are for."""

    @property
    def earned(self) -> float:
        return total(credit.score for credit in self.credits)

    @property
    def passed(self) -> list[str]:
        """The ids of the steps that score."""
        return [credit.step.id for credit in self.credits if credit.status == "passed"]

    @property
    def max_score(self) -> float:
        return total(credit.step.points for credit in self.credits)

    @property
    def override(self) -> Override | None:
        last = self.overrides[-1] if self.overrides else None
        return last if last and last.score is not None else None

    @property
    def score(self) -> float:
        return (self.override.score or 0) if self.override else self.earned


def total(points: Iterable[float]) -> float:
    return round(sum(points), 6)


def scored_steps(lesson: Lesson, hand_in: bool = False) -> dict[int, Step]:
    named = {step.id for step in (marking.scored_steps(lesson) if hand_in else lesson.steps)}
    return {at: step for at, step in enumerate(lesson.steps) if step.scored and step.id in named}


def max_score(lesson: Lesson, hand_in: bool = False) -> float:
    return total(step.points for step in scored_steps(lesson, hand_in).values())


def standings(
    db: Connection,
    assignment: Assignment,
    only: Member | None = None,
    regrade_id: str | None = None,
    lesson: Lesson | None = None,
) -> list[Standing]:
    """Everyone's, by name, or `only` one's.

    With `regrade_id` or `lesson`, as that regrade or a mend to that version would leave them.
    """

    def own(query: Query, table: Table) -> Query:
        query = query.where(table.c.assignment_id == assignment.id)
        return query.where(table.c.member_id == only.id) if only else query

    firsts = defaultdict[tuple[str, int], dict[str, datetime]](dict)
    statuses, sources = own(_statuses(regrade_id), marks), [own(_FIRST_SOLUTIONS, class_attempts)]
    handed_in = counting.by_member(db, statuses) if assignment.hand_in else {}
    if not assignment.hand_in:
        sources.append(_first_of_each(statuses))
    for query in sources:
        for member_id, index, status, at in db.execute(query):
            firsts[member_id, index][status] = at
    overridden = defaultdict[str, list[Override]](list)
    for override in fetch(db, Override, own(_OVERRIDES, overrides)):
        overridden[override.member_id].append(override)
    extensions = records.extensions_of(db, assignment.id, only.id if only else None)
    steps = scored_steps(lesson or pinned(db, assignment.lesson_digest), assignment.hand_in)

    def standing(member: Member) -> Standing:
        due_at = assignment.due_with(extension := extensions.get(member.id))
        if hand_in := counting.counted(handed_in.get(member.id, ()), due_at):
            for index, status in hand_in.statuses.items():
                firsts[member.id, index][status] = hand_in.at(due_at)
        credits = [_credit(at, step, firsts[member.id, at], due_at) for at, step in steps.items()]
        return Standing(member, extension, due_at, credits, overridden[member.id], hand_in)

    return list(map(standing, [only] if only else records.members_of(db, assignment.class_id)))


def settle(db: Connection, assignment_id: str, member_id: str | None = None) -> None:
    """Call in every transaction that may move a score. It alone hears which ones did."""
    lti.stir(db, assignment_id, member_id)
    assignment = records.assignment(db, assignment_id)
    only = records.member(db, assignment.class_id, member_id) if member_id else None
    known = select(scores).filter_by(assignment_id=assignment_id)
    rows = db.execute(known.filter_by(member_id=member_id) if member_id else known)
    before = {row.member_id: (row.score, row.max_score) for row in rows}
    changed = [
        {"member_id": each.member.id, "score": each.score, "max_score": each.max_score}
        for each in standings(db, assignment, only)
        if (each.member.id in before or each.score or each.override)
        and before.get(each.member.id) != (each.score, each.max_score)
    ]
    if changed:
        old = delete(scores).filter_by(assignment_id=assignment_id, member_id=bindparam("member"))
        db.execute(old, [{"member": row["member_id"]} for row in changed])
        shared = {"assignment_id": assignment_id, "changed_at": datetime.now(UTC)}
        db.execute(insert(scores), [row | shared for row in changed])


def override(
    db: Connection, assignment_id: str, member_id: str, by: str, score: float | None, reason: str
) -> None:
    """`by` is an account's id. Rows are only ever added."""
    row = {"assignment_id": assignment_id, "member_id": member_id, "account_id": by}
    db.execute(
        insert(overrides).values(**row, score=score, reason=reason, created_at=datetime.now(UTC))
    )
    settle(db, assignment_id, member_id)


def _credit(index: int, step: Step, first: dict[str, datetime], due_at: datetime | None) -> Credit:
    """`first` holds the earliest time of each status of mark, and of a sight of the solution."""
    passed_at, told = first.get("pass"), min(first.get(k, _NEVER) for k in ("solution", "skip"))

    def in_time(status: str) -> bool:
        return (at := first.get(status, _NEVER)) < told and at <= (due_at or _NEVER)

    status: StepStatus
    if in_time("pass"):
        status = "passed"
    elif in_time("pending") or in_time("unjudged"):
        status = "pending"
    elif told < (passed_at or _NEVER):
        status = "forfeited"
    else:
        status = "late" if passed_at else "failed" if first else "untried"
    return Credit(index, step, status, passed_at)


def _statuses(regrade_id: str | None) -> Query:
    status: Any = marks.c.status
    source: Any = marks
    if regrade_id:
        decided = remarks.c.status.in_(("pass", "fail", "spare"))
        status = case((decided, remarks.c.status), else_=marks.c.status).label("outcome")
        mine = (remarks.c.mark_id == marks.c.id) & (remarks.c.regrade_id == regrade_id)
        source = marks.outerjoin(remarks, mine)
    return select(marks.c.member_id, marks.c.step, status).select_from(source)


def _first_of_each(statuses: Query) -> Query:
    return statuses.add_columns(func.min(marks.c.worked_at)).group_by(*statuses.selected_columns)


_TOLD = (class_attempts.c.member_id, tables.helps.c.step, tables.helps.c.kind)
_FIRST_SOLUTIONS = (
    select(*_TOLD, func.min(tables.helps.c.taken_at))
    .join_from(
        class_attempts, tables.helps, tables.helps.c.attempt_id == class_attempts.c.attempt_id
    )
    .where(tables.helps.c.kind.in_(("solution", "skip")))
    .group_by(*_TOLD)
)
_OVERRIDES = select(overrides, accounts.c.name.label("by")).join(accounts).order_by(overrides.c.id)
