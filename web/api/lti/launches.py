"""What the page does with a launch: a learner enters, and an instructor links and chooses."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from web.api.lti.protocol import RETURN, Lti
from web.api.prose import Prose
from web.api.schemas import Schema
from web.api.teaching.access import Owner, StaffAssignment
from web.api.teaching.account_schemas import Secret
from web.api.teaching.browser import visitor_of
from web.classes import enrolment
from web.classes.lessons import pinned
from web.lti import courses, deep_links, launches, platforms
from web.lti.claims import line
from web.lti.launches import Launch

router = APIRouter()


class LaunchView(Schema):
    role: Literal["staff", "learner"]
    platform: str
    course: str
    class_id: str | None
    assignment_id: str | None
    picking: bool
    """Whether the platform asks for a new link."""


class Chosen(Schema):
    return_path: str | None
    """Where the browser hands the platform the link that it asked for."""


@router.post("/lti/enter")
async def take_up_launch(
    body: Secret, request: Request, response: Response, tool: Lti
) -> LaunchView:
    """A learner's works once, and makes this browser the member's. Staff's grants nothing."""
    browser = visitor_of(request, response)

    def take_up(db: Connection) -> LaunchView:
        launch = launches.held(db, tool.signer, body.secret, request.cookies)
        if launch.claims.role == "learner":
            enrolment.admit(db, courses.enrol(db, tool.signer, launch), browser)
            launches.spend(db, launch)
            response.delete_cookie(launches.State(launch.state).cookie, path="/api")
        return _view(db, launch)

    return await tool.database.write(take_up)


@router.put("/classes/{class_id}/lti")
async def link_course(body: Secret, taught: Owner, request: Request, tool: Lti) -> LaunchView:
    def link(db: Connection) -> LaunchView:
        launch = launches.held(db, tool.signer, body.secret, request.cookies)
        courses.link(db, launch, taught.id)
        return _view(db, launch)

    return await tool.database.write(link)


@router.post("/classes/{class_id}/assignments/{assignment_id}/lti")
async def choose_assignment(
    body: Secret, taught: Owner, assignment: StaffAssignment, request: Request, tool: Lti
) -> Chosen:
    """For a new link, or for the one that was launched."""
    store = tool.database
    launch = await store.read(launches.held, tool.signer, body.secret, request.cookies)
    await store.write(courses.link, launch, taught.id)
    if not launch.claims.picking:
        await store.write(courses.bind, launch, taught.id, assignment.id)
        return Chosen(return_path=None)
    platform = await store.read(platforms.by_id, launch.platform_id)
    lesson = await store.read(pinned, assignment.lesson_digest)
    title = Prose(lesson).passage(lesson.title).text
    reply = await asyncio.to_thread(
        deep_links.reply, tool.key, platform, launch.claims, assignment, lesson, title
    )
    ticket = await store.write(launches.leave_reply, launch, reply)
    return Chosen(return_path=f"{RETURN}?ticket={ticket}")


def _view(db: Connection, launch: Launch) -> LaunchView:
    claims, class_id = launch.claims, courses.class_of(db, launch)
    assert claims.role
    return LaunchView(
        role=claims.role,
        platform=platforms.by_id(db, launch.platform_id).name,
        course=line(claims.course.title) or claims.course.id,
        class_id=class_id,
        assignment_id=courses.follow(db, launch, class_id) if class_id else None,
        picking=bool(claims.picking),
    )
