"""What each student has handed in, for the grid. It is worked out again only after a change."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from web.classes import scores
from web.classes.records import Assignment
from web.monitoring.seats import Seat
from web.monitoring.sights import Delivery
from web.store.teaching import marks

_MOVES = select(func.count(), func.max(marks.c.id), func.max(marks.c.judged_at))


class Deliveries:
    def __init__(self) -> None:
        self._stamp: object = None
        self._found: dict[str, Delivery] = {}

    def look(
        self, db: Connection, assignment: Assignment, seats: Sequence[Seat]
    ) -> dict[str, Delivery]:
        """By student."""
        if not assignment.hand_in:
            return {}
        moves = tuple(db.execute(_MOVES.where(marks.c.assignment_id == assignment.id)).one())
        stamp = assignment, moves, [(seat.student_id, seat.due_at) for seat in seats]
        if stamp != self._stamp:
            self._stamp = stamp
            self._found = {
                each.member.id: Delivery(
                    at=each.hand_in.received_at,
                    late=each.hand_in.is_late(each.due_at),
                    steps={credit.index: credit.status for credit in each.credits},
                )
                for each in scores.standings(db, assignment)
                if each.hand_in
            }
        return self._found
