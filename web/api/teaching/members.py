"""Routes for a class's students: the ways in, their own assignments, and starting one."""

from fastapi import APIRouter, Request, Response

from web import tokens
from web.api.access import COOKIE, Memberships
from web.api.attempts import created_view
from web.api.schemas import CreatedAttempt
from web.api.teaching.access import Assigned, Enrolled, Store, Teaching
from web.api.teaching.account_schemas import Secret
from web.api.teaching.browser import Address, visitor_of
from web.api.teaching.class_schemas import ClassTitle, Joining
from web.api.teaching.member_views import my_class
from web.api.teaching.score_schemas import MyClass
from web.classes import enrolment

router = APIRouter()


@router.post("/join/look")
async def look_at_class(body: Secret, memberships: Memberships, store: Store) -> ClassTitle:
    found = await store.read(enrolment.joined_by, body.secret)
    joined = any(member.class_id == found.id for member in memberships)
    return ClassTitle(id=found.id, title=found.title, joined=joined)


@router.post("/join", status_code=201)
async def join_class(
    body: Joining, request: Request, response: Response, school: Teaching, address: Address
) -> MyClass:
    member = await school.database.write(
        enrolment.join, school.signer, body.secret, body.name, visitor_of(request, response)
    )
    return await get_my_class(member, school, address)


@router.post("/enter")
async def enter_class(
    body: Secret, request: Request, response: Response, school: Teaching, address: Address
) -> MyClass:
    browser = visitor_of(request, response)
    member = await school.database.write(enrolment.enter, body.secret, browser)
    return await get_my_class(member, school, address)


@router.delete("/me", status_code=204)
async def leave_classes(request: Request, store: Store) -> None:
    await store.write(enrolment.leave, tokens.visitor_token(request.cookies.get(COOKIE)))


@router.get("/me/classes")
async def list_my_classes(
    memberships: Memberships, school: Teaching, address: Address
) -> list[MyClass]:
    return [await get_my_class(member, school, address) for member in memberships]


@router.get("/me/classes/{class_id}")
async def get_my_class(member: Enrolled, school: Teaching, address: Address) -> MyClass:
    return await school.database.read(my_class, school.signer, member, address)


@router.post("/me/classes/{class_id}/assignments/{assignment_id}/attempts", status_code=201)
async def start_assignment(
    member: Enrolled, assignment: Assigned, school: Teaching
) -> CreatedAttempt:
    token = tokens.new_token()
    return await created_view(school.registry, await school.start(assignment, member, token), token)
