"""The times when a class meets to work on an assignment."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from web.errors import NotFound, NotNow
from web.languages import _
from web.store.rows import Record, fetch, new_id
from web.store.tables import attempts
from web.store.teaching import assignments, class_attempts, meetings

LONGEST = timedelta(hours=12)
MAX_MEETINGS = 500

_ALL = (
    select(meetings, *assignments.c["class_id", "lesson_digest"])
    .join(assignments)
    .order_by(meetings.c.starts_at)
)
_BETWEEN = _ALL.where(
    meetings.c.warm_at <= bindparam("until"), meetings.c.ends_at > bindparam("since")
)


class Times(Record):
    assignment_id: str
    warm_at: datetime
    starts_at: datetime
    ends_at: datetime
    spares: int


class Meeting(Times):
    id: str
    class_id: str
    lesson_digest: str


def of_class(db: Connection, class_id: str) -> list[Meeting]:
    return fetch(db, Meeting, _ALL.where(assignments.c.class_id == class_id))


def between(db: Connection, since: datetime, until: datetime) -> list[Meeting]:
    """Those that are held or warmed for at any moment of that time."""
    return fetch(db, Meeting, _BETWEEN, since=since, until=until)


def get(db: Connection, class_id: str, id: str) -> Meeting:
    query = _ALL.where(assignments.c.class_id == class_id, meetings.c.id == id)
    for meeting in fetch(db, Meeting, query):
        return meeting
    raise NotFound(_("This class has no such meeting."))


def save(db: Connection, class_id: str, times: Times, id: str | None = None) -> Meeting:
    """With `id`, in the place of that meeting."""
    if id:
        remove(db, class_id, id)
    if len(of_class(db, class_id)) >= MAX_MEETINGS:
        raise NotNow(_("A class may have {limit} meetings. Delete one first.", limit=MAX_MEETINGS))
    db.execute(insert(meetings).values(id=(id := id or new_id()), **dict(times)))
    return get(db, class_id, id)


def remove(db: Connection, class_id: str, id: str) -> None:
    db.execute(delete(meetings).where(meetings.c.id == get(db, class_id, id).id))


def arrived(db: Connection, meeting: Meeting) -> int:
    """How many students need no spare: they have a sandbox, or have had one for this meeting."""
    served = attempts.c.slot.is_not(None) | (attempts.c.expires_at >= meeting.warm_at)
    query = (
        select(func.count(class_attempts.c.member_id.distinct()))
        .join_from(class_attempts, attempts)
        .where(class_attempts.c.assignment_id == meeting.assignment_id, served)
    )
    return db.execute(query).scalar_one()


def ending_by(db: Connection, class_id: str, time: datetime) -> dict[str, datetime]:
    """When the class's ready sandboxes end, for those that end by `time`."""
    query = (
        select(*attempts.c["id", "expires_at"])
        .join_from(attempts, class_attempts)
        .join(assignments)
        .where(assignments.c.class_id == class_id, attempts.c.state == "ready")
        .where(attempts.c.expires_at <= time)
    )
    return dict(db.execute(query).all())
