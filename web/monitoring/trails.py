"""What an attempt has been through on each step, boiled down from its verdicts and its help."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, case, func, select

from checker.verdicts import StepVerdict
from web.store.attempts import Result
from web.store.rows import fetch
from web.store.tables import helps, verdicts
from web.store.teaching import marks

STUCK_AFTER = timedelta(minutes=5)
STUCK_AT_CHECKS = 3
"""The server checks after every edit, so work that has only begun fails as a matter of course."""

MOST_RESULTS = 100

Cause = tuple[str, str]
"""A kind of check and the id of its first message: what failures that read alike have in common."""

_JUDGED = (
    select(
        *verdicts.c["id", "attempt_id", "step", "requested", "checked_at"],
        verdicts.c.verdict["verdict"].as_string().label("outcome"),
        verdicts.c.verdict["checks", 0, "kind"].as_string().label("kind"),
        verdicts.c.verdict["checks", 0, "messages", 0, "id"].as_string().label("message"),
    )
    .where(verdicts.c.attempt_id.in_(bindparam("ids", expanding=True)))
    .subquery()
)
_ALIKE = _JUDGED.c.attempt_id, _JUDGED.c.step, _JUDGED.c.outcome, _JUDGED.c.kind, _JUDGED.c.message
_VERDICTS = select(
    *_ALIKE,
    func.sum(case((_JUDGED.c.requested, 1), else_=0)),
    func.min(_JUDGED.c.checked_at),
    func.max(_JUDGED.c.id),
).group_by(*_ALIKE)
_HELPS = select(*helps.c["attempt_id", "step", "kind", "taken_at"]).where(
    helps.c.attempt_id.in_(bindparam("ids", expanding=True))
)
_PASSES = (
    select(marks.c.attempt_id, marks.c.step, func.min(marks.c.worked_at))
    .where(marks.c.attempt_id.in_(bindparam("ids", expanding=True)), marks.c.status == "pass")
    .group_by(marks.c.attempt_id, marks.c.step)
)


@dataclass(slots=True)
class Trail:
    """One attempt's way through one step. Verdicts are named by their ids."""

    passed_at: datetime | None = None
    worked_at: datetime | None = None
    """When the work that scores was done, which is what a due time is held against."""
    skipped_at: datetime | None = None
    hints: int = 0
    solution: bool = False
    first_failed_at: datetime | None = None
    asked: dict[Cause, int] = field(default_factory=dict)
    """The latest failure with each cause that the student met on asking for a check."""
    failed_requests: int = 0
    last_failure: tuple[int, Cause] | None = None
    last_error: int = 0

    @property
    def done_at(self) -> datetime | None:
        return self.passed_at or self.skipped_at

    @property
    def fault(self) -> int | None:
        """The platform's own failure to check, unless a later check has worked."""
        judged = self.last_failure[0] if self.last_failure else 0
        return self.last_error if self.last_error > judged else None

    def stuck(self, resumed_at: datetime | None, until: datetime) -> bool:
        """Whether the student was stuck by then, or by when they were done with the step."""
        if not (since := self.first_failed_at):
            return False
        until = self.done_at or until
        if resumed_at and since < resumed_at < until:
            since = resumed_at  # time away from the lab is not time spent stuck
        return self.failed_requests >= STUCK_AT_CHECKS or until - since >= STUCK_AFTER

    def obstacles(self, resumed_at: datetime | None, until: datetime) -> dict[Cause, int]:
        """The failures that are worth an instructor's attention."""
        if self.last_failure and self.stuck(resumed_at, until):
            verdict, cause = self.last_failure
            return self.asked | {cause: verdict}
        return self.asked


def trails(db: Connection, attempt_ids: Collection[str]) -> dict[str, dict[int, Trail]]:
    """By attempt, then by step."""
    found = {id: defaultdict[int, Trail](Trail) for id in attempt_ids}
    ids = {"ids": list(attempt_ids)}
    for id, step, outcome, kind, message, requests, first, last in db.execute(_VERDICTS, ids):
        trail = found[id][step]
        if outcome == "pass":
            trail.passed_at = min(first, trail.passed_at or first)
        elif outcome == "error":
            trail.last_error = max(last, trail.last_error)
        elif outcome == "fail":
            failure = (last, (kind or "", message or ""))
            trail.first_failed_at = min(first, trail.first_failed_at or first)
            trail.last_failure = max(failure, trail.last_failure or failure)
            trail.failed_requests += requests
            if requests:
                trail.asked[failure[1]] = last
    for id, step, kind, taken_at in db.execute(_HELPS, ids):
        trail = found[id][step]
        trail.hints += kind == "hint"
        trail.solution |= kind == "solution"
        if kind == "skip":
            trail.skipped_at = taken_at
    for id, step, worked_at in db.execute(_PASSES, ids):
        found[id][step].worked_at = worked_at
    return {id: dict(steps) for id, steps in found.items()}


def verdicts_by_id(db: Connection, ids: Collection[int]) -> dict[int, StepVerdict]:
    rows = db.execute(select(*verdicts.c["id", "verdict"]).where(verdicts.c.id.in_(ids)))
    return {id: StepVerdict.model_validate(verdict) for id, verdict in rows}


def latest_results(db: Connection, attempt_id: str) -> list[Result]:
    own = select(verdicts).where(verdicts.c.attempt_id == attempt_id)
    return fetch(db, Result, own.order_by(verdicts.c.id.desc()).limit(MOST_RESULTS))
