"""Routes for a class's schedule."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import AwareDatetime, Field

from web.api.access import Attempts
from web.api.teaching.access import Owner, Staff, Store, Teaching
from web.api.teaching.class_schemas import Request
from web.attempts.registry import Registry
from web.classes import records
from web.errors import Malformed
from web.languages import _
from web.monitoring import meetings
from web.monitoring.meetings import LONGEST, Meeting, Times

router = APIRouter(prefix="/classes/{class_id}/meetings")

FURTHEST = timedelta(days=2 * 366)


class NewMeeting(Request):
    assignment_id: str = Field(max_length=100)
    starts_at: AwareDatetime
    ends_at: AwareDatetime
    spares: int = Field(ge=0, le=1000)
    warm_minutes: int = Field(15, ge=0, le=240)
    """How long before the start the first spare is begun."""


class MeetingView(NewMeeting):
    id: str
    spares_ready: int
    sandbox_limit: int
    """How many sandboxes the server runs at once, spares included."""


async def _meeting(meeting_id: str, taught: Owner, store: Store) -> Meeting:
    return await store.read(meetings.get, taught.id, meeting_id)


async def _times(body: NewMeeting, taught: Owner, store: Store) -> Times:
    await store.read(records.assignment, body.assignment_id, taught.id)
    now = datetime.now(UTC)
    if body.ends_at <= body.starts_at:
        raise Malformed(_("A meeting must end after it starts."))
    if body.ends_at - body.starts_at > LONGEST:
        hours = LONGEST // timedelta(hours=1)
        raise Malformed(_("A meeting may last {hours} hours at most.", hours=hours))
    if not now < body.ends_at < now + FURTHEST:
        raise Malformed(_("A meeting must end in the future, and within two years."))
    return Times(**dict(body), warm_at=body.starts_at - timedelta(minutes=body.warm_minutes))


Scheduled = Annotated[Meeting, Depends(_meeting)]
Proposed = Annotated[Times, Depends(_times)]


@router.get("")
async def list_meetings(taught: Staff, store: Store, registry: Attempts) -> list[MeetingView]:
    return [_view(each, registry) for each in await store.read(meetings.of_class, taught.id)]


@router.post("", status_code=201)
async def add_meeting(
    taught: Owner, times: Proposed, store: Store, registry: Attempts
) -> MeetingView:
    return _view(await store.write(meetings.save, taught.id, times), registry)


@router.put("/{meeting_id}")
async def change_meeting(
    meeting: Scheduled, times: Proposed, school: Teaching, registry: Attempts
) -> MeetingView:
    return _view(await school.timetable.change(meeting, times), registry)


@router.delete("/{meeting_id}", status_code=204)
async def cancel_meeting(meeting: Scheduled, school: Teaching) -> None:
    await school.timetable.cancel(meeting)


def _view(meeting: Meeting, registry: Registry) -> MeetingView:
    under_way = meeting.warm_at <= datetime.now(UTC) < meeting.ends_at
    return MeetingView(
        id=meeting.id,
        assignment_id=meeting.assignment_id,
        starts_at=meeting.starts_at,
        ends_at=meeting.ends_at,
        spares=meeting.spares,
        warm_minutes=(meeting.starts_at - meeting.warm_at) // timedelta(minutes=1),
        spares_ready=registry.pool.ready(meeting.lesson_digest) if under_way else 0,
        sandbox_limit=registry.site.options.max_sandboxes,
    )
