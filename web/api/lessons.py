"""The catalogue's routes."""

import asyncio

from fastapi import APIRouter

from web.api import views
from web.api.access import Lessons
from web.api.schemas import LessonDetail, LessonSummary

router = APIRouter(prefix="/lessons")


@router.get("")
async def list_lessons(catalogue: Lessons) -> list[LessonSummary]:
    return [views.lesson_summary(lesson) for lesson in await catalogue.lessons()]


@router.get("/{id}")
async def get_lesson(id: str, catalogue: Lessons) -> LessonDetail:
    return await asyncio.to_thread(views.lesson_detail, await catalogue.get(id))
