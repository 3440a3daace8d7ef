"""Every route of accounts and classes."""

from fastapi import APIRouter

from web.api.teaching import (
    accounts,
    assignments,
    classes,
    coursework,
    grid,
    meetings,
    members,
    oversight,
    scores,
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
):
    router.include_router(part.router)
