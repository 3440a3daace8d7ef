"""Every route of accounts and classes."""

from fastapi import APIRouter

from web.api.teaching import accounts, assignments, classes, members, scores

router = APIRouter()
for part in (accounts, classes, assignments, scores, members):
    router.include_router(part.router)
