"""An assignment's grid. After the first look, only the attempts that have moved are read again."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection

from web.classes import records
from web.languages import translations
from web.monitoring.deliveries import Deliveries
from web.monitoring.seats import Seat, seats_at
from web.monitoring.sights import Column, Delivery, Failure, Grid, Row, Status, StepHelp
from web.monitoring.trails import Cause, Trail, trails, verdicts_by_id
from web.store import attempts

COMMONEST = 3
LONGEST_MESSAGE = 400
_UNTRODDEN = Trail()


@dataclass(frozen=True)
class _Standing:
    status: Status
    step: int
    verdict: int | None
    """The one that stands in the way."""


@dataclass
class _Tally:
    students: int = 0
    waiting: int = 0
    example: int = 0
    """The earliest verdict on show, so that the example does not change under the reader's eyes."""


class Board:
    """For one viewer, in whose language it words the verdicts."""

    def __init__(self, assignment_id: str) -> None:
        self._assignment_id = assignment_id
        self._titles: list[str] = []
        self._digest = ""
        self._trails: dict[Seat, Mapping[int, Trail]] = {}
        self._rows: dict[tuple[Seat, _Standing], Row] = {}
        self._words: dict[int, str] = {}
        self._deliveries = Deliveries()

    def look(self, db: Connection) -> Grid:
        """Raises NotFound once the assignment is deleted."""
        assignment, now = records.assignment(db, self._assignment_id), datetime.now(UTC)
        if self._digest != assignment.lesson_digest:
            self._digest, self._trails, self._rows = assignment.lesson_digest, {}, {}
            self._titles = [step.title for step in attempts.lesson(db, self._digest).steps]
        seats, titles = seats_at(db, assignment), self._titles
        moved = [seat.attempt_id for seat in seats if seat.attempt_id and seat not in self._trails]
        read = trails(db, moved) if moved else {}
        self._trails = {
            seat: self._trails.get(seat) or read.get(seat.attempt_id or "", {}) for seat in seats
        }
        standings = {seat: _standing(seat, self._trails[seat], len(titles), now) for seat in seats}
        commonest = self._commonest(standings, now)
        self._word(
            db,
            {each.verdict for each in standings.values() if each.verdict}
            | {tally.example for step in commonest.values() for _, tally in step},
        )
        self._rows = {key: self._rows.get(key) or self._row(*key) for key in standings.items()}
        steps = (
            Column(title=title, failures=tuple(self._failure(*each) for each in commonest[index]))
            for index, title in enumerate(titles)
        )
        handed_in = self._deliveries.look(db, assignment, seats)
        rows = (_with(row, handed_in.get(row.student_id)) for row in self._rows.values())
        return Grid(now=now, steps=tuple(steps), rows=tuple(rows))

    def _commonest(
        self, standings: Mapping[Seat, _Standing], now: datetime
    ) -> dict[int, list[tuple[Cause, _Tally]]]:
        tallies = defaultdict[int, dict[Cause, _Tally]](dict)
        for seat, standing in standings.items():
            for step, trail in self._trails[seat].items():
                current = step == standing.step and trail.last_failure
                for cause, verdict in trail.obstacles(
                    seat.started_at, seat.ended_at or now
                ).items():
                    if not (tally := tallies[step].get(cause)):
                        tally = tallies[step][cause] = _Tally(example=verdict)
                    tally.students += 1
                    tally.waiting += bool(current and current[1] == cause)
                    tally.example = min(tally.example, verdict)
        ranked = defaultdict[int, list[tuple[Cause, _Tally]]](list)
        for step, causes in tallies.items():
            by_count = sorted(causes.items(), key=lambda each: (-each[1].students, each[0]))
            ranked[step] = by_count[:COMMONEST]
        return ranked

    def _word(self, db: Connection, wanted: set[int]) -> None:
        if lacking := wanted - self._words.keys():
            for id, verdict in verdicts_by_id(db, lacking).items():
                text = verdict.checks[0].word(translations(), reveal=True) if verdict.checks else ""
                self._words[id] = text[:LONGEST_MESSAGE] + "…" * (len(text) > LONGEST_MESSAGE)
        self._words = {id: self._words.get(id, "") for id in wanted}

    def _failure(self, cause: Cause, tally: _Tally) -> Failure:
        return Failure(
            kind=cause[0],
            message_id=cause[1],
            example=self._words[tally.example],
            students=tally.students,
            waiting=tally.waiting,
        )

    def _row(self, seat: Seat, standing: _Standing) -> Row:
        steps = self._trails[seat]
        since = steps.get(standing.step - 1, _UNTRODDEN).done_at
        if standing.status == "stuck":
            since = steps[standing.step].first_failed_at
        late = (
            index
            for index, trail in steps.items()
            if seat.due_at and trail.worked_at and trail.worked_at > seat.due_at
        )
        return Row(
            student_id=seat.student_id,
            name=seat.name,
            status=standing.status,
            attempt_id=seat.attempt_id,
            step=standing.step,
            since=max(filter(None, (since, seat.started_at)), default=None),
            message=self._words[standing.verdict] if standing.verdict else None,
            late=tuple(sorted(late)),
            help=tuple(
                StepHelp(
                    step=index, hints=each.hints, solution=each.solution, skipped=bool(skipped)
                )
                for index, each in sorted(steps.items())
                if (skipped := each.skipped_at and not each.passed_at)
                or each.hints
                or each.solution
            ),
        )


def _with(row: Row, hand_in: Delivery | None) -> Row:
    if not hand_in:
        return row
    idle = {"status": "finished", "message": None} if row.status in ("absent", "stopped") else {}
    return row.model_copy(update={"hand_in": hand_in, "late": (), **idle})


def _standing(seat: Seat, steps: Mapping[int, Trail], count: int, now: datetime) -> _Standing:
    if not seat.attempt_id:
        return _Standing("absent", 0, None)
    step = seat.step + bool(steps.get(seat.step, _UNTRODDEN).done_at)
    if step >= count:
        return _Standing("finished", count, None)
    trail = steps.get(step, _UNTRODDEN)
    failure = trail.last_failure[0] if trail.last_failure else None
    if seat.ended_at:
        return _Standing("stopped", step, failure)
    if trail.fault:
        return _Standing("fault", step, trail.fault)
    if trail.stuck(seat.started_at, now):
        return _Standing("stuck", step, failure)
    return _Standing("working", step, None)
