"""Every route of accounts and classes."""

from fastapi import APIRouter

from web.api.teaching import (
    accounts,
    assignments,
    classes,
    coursework,
    grading_jobs,
    grid,
    hand_ins,
    meetings,
    members,
    oversight,
    scores,
    uploads,
    watching,
)

router = APIRouter()
for part in (
    accounts,
    classes,
    assignments,
    scores,
    members,
    grid,
    oversight,
    watching,
    meetings,
    coursework,
    hand_ins,
    grading_jobs,
    uploads,
):
    router.include_router(part.router)
