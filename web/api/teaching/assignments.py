"""Routes that set, change, mend and preview assignments."""

import contextlib

from fastapi import APIRouter, Request, Response

from web import tokens
from web.api.access import Lessons
from web.api.attempts import created_view
from web.api.schemas import CreatedAttempt
from web.api.teaching import views
from web.api.teaching.access import Owner, Staff, StaffAssignment, StaffMember, Store, Teaching
from web.api.teaching.browser import visitor_of
from web.api.teaching.class_schemas import AssignmentView, ExtensionTerms, NewAssignment, Rules
from web.api.teaching.score_schemas import Mend, MendPreview
from web.api.teaching.score_views import mend_preview
from web.catalogue import Catalogue
from web.classes import assigning, records
from web.classes.records import Assignment, Extension
from web.errors import NotFound
from web.store.database import Database

router = APIRouter(prefix="/classes/{class_id}/assignments")


@router.get("")
async def list_assignments(taught: Staff, store: Store, catalogue: Lessons) -> list[AssignmentView]:
    every = await store.read(records.assignments_of, taught.id)
    return [await _view(store, catalogue, each) for each in every]


@router.post("", status_code=201)
async def create_assignment(
    body: NewAssignment, taught: Owner, store: Store, catalogue: Lessons
) -> AssignmentView:
    lesson, rules = await catalogue.get(body.lesson), body.model_dump(exclude={"lesson"})
    made = await store.write(assigning.assign, taught.id, lesson, **rules)
    return await _view(store, catalogue, made)


@router.get("/{assignment_id}")
async def get_assignment(
    assignment: StaffAssignment, store: Store, catalogue: Lessons
) -> AssignmentView:
    return await _view(store, catalogue, assignment)


@router.patch("/{assignment_id}")
async def change_assignment(
    body: Rules, _taught: Owner, assignment: StaffAssignment, school: Teaching, catalogue: Lessons
) -> AssignmentView:
    rules = body.model_dump(exclude_unset=True)
    changed = await school.database.write(assigning.change_rules, assignment.id, **rules)
    await school.rules_changed(changed)
    return await _view(school.database, catalogue, changed)


@router.delete("/{assignment_id}", status_code=204)
async def delete_assignment(
    _taught: Owner, assignment: StaffAssignment, school: Teaching, discard: bool = False
) -> None:
    orphans = await school.database.write(assigning.unassign, assignment.id, discard=discard)
    await school.end(orphans)


@router.post("/{assignment_id}/preview", status_code=201)
async def preview_assignment(
    assignment: StaffAssignment, request: Request, response: Response, school: Teaching
) -> CreatedAttempt:
    token = tokens.new_token()
    id = await school.preview(assignment, token, visitor_of(request, response))
    return await created_view(school.registry, id, token)


@router.get("/{assignment_id}/mend")
async def preview_mend(
    assignment: StaffAssignment, store: Store, catalogue: Lessons
) -> MendPreview:
    return await store.read(mend_preview, assignment, await catalogue.get(assignment.lesson_id))


@router.post("/{assignment_id}/mend")
async def mend_assignment(
    _taught: Owner,
    assignment: StaffAssignment,
    school: Teaching,
    catalogue: Lessons,
    body: Mend | None = None,
) -> AssignmentView:
    lesson = await catalogue.get(assignment.lesson_id)
    mended = await school.mend(assignment, lesson, body.version if body else None)
    return await _view(school.database, catalogue, mended)


@router.put("/{assignment_id}/extensions/{member_id}")
async def grant_extension(
    body: ExtensionTerms,
    assignment: StaffAssignment,
    member: StaffMember,
    school: Teaching,
    catalogue: Lessons,
) -> AssignmentView:
    extension = Extension(member_id=member.id, **dict(body))
    await school.database.write(assigning.extend, assignment.id, extension)
    await school.rules_changed(assignment)
    return await _view(school.database, catalogue, assignment)


@router.delete("/{assignment_id}/extensions/{member_id}")
async def withdraw_extension(
    assignment: StaffAssignment, member: StaffMember, school: Teaching, catalogue: Lessons
) -> AssignmentView:
    return await grant_extension(ExtensionTerms(), assignment, member, school, catalogue)


async def _view(store: Database, catalogue: Catalogue, assignment: Assignment) -> AssignmentView:
    offered = None
    with contextlib.suppress(NotFound):
        offered = await catalogue.get(assignment.lesson_id)
    return await store.read(views.assignment_view, assignment, offered)
