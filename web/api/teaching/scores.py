"""Routes for an assignment's scores, their evidence, overrides, exports and regrades."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Response

from checker.grading.formats import FORMATS
from web.api.files import download
from web.api.teaching import score_views
from web.api.teaching.access import Owner, SignedIn, StaffAssignment, StaffMember, Store
from web.api.teaching.score_schemas import (
    NewOverride,
    NewRegrade,
    RegradeView,
    ScoreDetail,
    ScoreView,
)
from web.attempts.files import zipped
from web.classes import exports, regrades, scores
from web.errors import Malformed
from web.languages import _

router = APIRouter(prefix="/classes/{class_id}/assignments/{assignment_id}")


@router.get("/scores")
async def list_scores(assignment: StaffAssignment, store: Store) -> list[ScoreView]:
    return await store.read(score_views.score_views, assignment)


@router.get("/scores/{member_id}")
async def get_score(assignment: StaffAssignment, member: StaffMember, store: Store) -> ScoreDetail:
    return await store.read(score_views.score_detail, assignment, member)


@router.post("/scores/{member_id}/overrides", status_code=201)
async def override_score(
    body: NewOverride,
    _taught: Owner,
    account: SignedIn,
    assignment: StaffAssignment,
    member: StaffMember,
    store: Store,
) -> ScoreDetail:
    await store.write(
        scores.override, assignment.id, member.id, account.id, body.score, body.reason
    )
    return await store.read(score_views.score_detail, assignment, member)


@router.get("/marks/{mark_id}/archive")
async def download_mark(
    mark_id: Annotated[int, Path(ge=0, lt=2**31)], assignment: StaffAssignment, store: Store
) -> Response:
    files = await store.read(exports.files_of, assignment, mark_id)
    name = f"{assignment.lesson_id}-{mark_id}.zip"
    return download(await asyncio.to_thread(zipped, files), name, "application/zip")


@router.get("/export")
async def export_scores(assignment: StaffAssignment, store: Store, format: str = "csv") -> Response:
    if not (kind := FORMATS.get(format)):
        raise Malformed(_("The format must be one of: {formats}.", formats=", ".join(FORMATS)))
    text = await store.read(exports.export, assignment, format)
    name = f"{assignment.lesson_id}-{format}.{kind.extension}"
    return download(text.encode(), name, kind.media_type)


@router.post("/regrades", status_code=202)
async def begin_regrade(
    _taught: Owner,
    account: SignedIn,
    assignment: StaffAssignment,
    store: Store,
    body: NewRegrade | None = None,
) -> RegradeView:
    steps = body.steps if body else None
    return score_views.regrade_view(
        await store.write(regrades.begin, assignment.id, account.id, steps)
    )


@router.get("/regrades")
async def list_regrades(assignment: StaffAssignment, store: Store) -> list[RegradeView]:
    return [*map(score_views.regrade_view, await store.read(regrades.reports, assignment))]


@router.get("/regrades/{regrade_id}")
async def get_regrade(regrade_id: str, assignment: StaffAssignment, store: Store) -> RegradeView:
    return score_views.regrade_view(await store.read(regrades.report, assignment, regrade_id))


@router.post("/regrades/{regrade_id}/apply")
async def apply_regrade(
    regrade_id: str, _taught: Owner, assignment: StaffAssignment, store: Store
) -> RegradeView:
    return score_views.regrade_view(await store.write(regrades.apply, assignment.id, regrade_id))


@router.delete("/regrades/{regrade_id}", status_code=204)
async def withdraw_regrade(
    regrade_id: str, _taught: Owner, assignment: StaffAssignment, store: Store
) -> None:
    await store.write(regrades.withdraw, assignment, regrade_id)
