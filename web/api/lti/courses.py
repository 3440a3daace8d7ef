"""Routes that show a class's staff its course, and how its scores are getting there."""

from datetime import datetime

from fastapi import APIRouter
from sqlalchemy import Connection, func, select

from web.api.prose import Prose
from web.api.schemas import Schema
from web.api.teaching.access import Owner, Staff, Store
from web.classes import records, scores
from web.classes.lessons import pinned
from web.classes.withholding import is_withheld
from web.lti import courses, passbacks
from web.store import lti
from web.store.rows import fetch
from web.store.teaching import members

router = APIRouter(prefix="/classes/{class_id}/lti")


class LinkView(Schema):
    id: str
    title: str
    assignment_id: str
    lesson: str
    graded: bool
    """Whether the platform has named a gradebook column for it."""
    sent: int
    """How many students' scores it has taken."""
    withheld: bool
    """Whether some points wait for the due time."""
    due_at: datetime | None


class PassbackFailure(Schema):
    link_id: str
    member_id: str
    name: str
    errors: int
    problem: str
    retry_at: datetime


class CourseView(Schema):
    platform: str
    title: str
    links: list[LinkView]
    failures: list[PassbackFailure]


@router.get("")
async def get_course(taught: Staff, store: Store) -> CourseView | None:
    return await store.read(_course, taught.id)


@router.delete("", status_code=204)
async def unlink_course(taught: Owner, store: Store) -> None:
    await store.write(courses.unlink, taught.id)


@router.post("/resend", status_code=204)
async def resend_scores(taught: Owner, store: Store) -> None:
    await store.write(passbacks.resend, taught.id)


def _course(db: Connection, class_id: str) -> CourseView | None:
    query = select(lti.courses, lti.platforms.c.name).join(lti.platforms)
    if not (course := db.execute(query.where(lti.courses.c.class_id == class_id)).first()):
        return None
    own = select(lti.links.c.id).filter_by(class_id=class_id).order_by(lti.links.c.title)
    failures = (
        select(lti.passbacks, lti.passbacks.c.look_at.label("retry_at"), members.c.name)
        .join(members)
        .where(members.c.class_id == class_id, lti.passbacks.c.errors > 0)
    )
    return CourseView(
        platform=course.name,
        title=course.title or course.context_id,
        links=[_link(db, id) for id in db.scalars(own).all()],
        failures=fetch(db, PassbackFailure, failures),
    )


def _link(db: Connection, id: str) -> LinkView:
    link = db.execute(select(lti.links).filter_by(id=id)).one()
    assignment = records.assignment(db, link.assignment_id)
    lesson = pinned(db, assignment.lesson_digest)
    steps = scores.scored_steps(lesson, assignment.hand_in).values()
    title = Prose(lesson).passage(lesson.title).text
    return LinkView(
        id=id,
        title=link.title or title,
        assignment_id=assignment.id,
        lesson=title,
        graded=bool(link.line_item),
        sent=db.scalar(select(func.count(lti.passbacks.c.score)).filter_by(link_id=id)) or 0,
        withheld=any(is_withheld(assignment, lesson, step, assignment.due_at) for step in steps),
        due_at=assignment.due_at,
    )
