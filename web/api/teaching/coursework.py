"""The route that tells a lesson's page whose work it is."""

from fastapi import APIRouter

from web.api.access import Own
from web.api.teaching.access import Store
from web.monitoring.coursework import Coursework, coursework

router = APIRouter()


@router.get("/attempts/{id}/coursework")
async def get_coursework(attempt: Own, store: Store) -> Coursework | None:
    return await store.read(coursework, attempt.id)
