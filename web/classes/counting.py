"""Which of a member's hand-ins counts: the last that came in time, or else the last of all."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select

from web.store.teaching import marks, submissions


@dataclass
class HandedIn:
    id: int
    received_at: datetime
    vouched: bool
    """An LMS took it in time, whenever staff brought it here."""
    statuses: dict[int, str] = field(default_factory=dict)
    """Of its marks, by step."""

    def at(self, due_at: datetime | None) -> datetime:
        return min(self.received_at, due_at) if self.vouched and due_at else self.received_at

    def is_late(self, due_at: datetime | None) -> bool:
        return due_at is not None and self.at(due_at) > due_at


def by_member(db: Connection, statuses: Select[*tuple[Any, ...]]) -> dict[str, list[HandedIn]]:
    """`statuses` selects the member, step and status of marks."""
    found = defaultdict[str, dict[int, HandedIn]](dict)
    query = statuses.add_columns(*submissions.c["id", "received_at", "kind", "late"]).join(
        submissions, submissions.c.id == marks.c.submission_id
    )
    for member_id, step, status, id, at, kind, late in db.execute(query):
        blank = HandedIn(id, at, kind == "download" and not late)
        found[member_id].setdefault(id, blank).statuses[step] = status
    return {member_id: [*own.values()] for member_id, own in found.items()}


def counted(own: Iterable[HandedIn], due_at: datetime | None) -> HandedIn | None:
    return max(
        own, key=lambda each: (not each.is_late(due_at), each.received_at, each.id), default=None
    )
