"""The catalogue's routes, and those that give an attempt the rest of the lesson that it pins."""

import asyncio
from base64 import b64decode

from fastapi import APIRouter, Response

from labs.model import Lesson
from web.api import lesson_views, views
from web.api.access import Attempts, Lessons, Own
from web.api.lesson_views import ArticleView, Closing, TrackView
from web.api.prose import Prose
from web.api.schemas import LessonDetail, LessonSummary
from web.errors import NotFound, NotNow
from web.languages import _

router = APIRouter()

_IMAGE_HEADERS = {
    "Cache-Control": "private, max-age=86400, immutable",
    # Opened in a tab of its own, an SVG is a document, which must run nothing and have no origin.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:;"
    " font-src data:; frame-ancestors 'none'; sandbox",
}


@router.get("/lessons")
async def list_lessons(catalogue: Lessons) -> list[LessonSummary]:
    return [lesson_views.lesson_summary(lesson) for lesson in await catalogue.lessons()]


@router.get("/tracks")
async def list_tracks(catalogue: Lessons) -> list[TrackView]:
    return lesson_views.track_views(await catalogue.tracks())


@router.get("/lessons/{id}")
async def get_lesson(id: str, catalogue: Lessons) -> LessonDetail:
    return await asyncio.to_thread(lesson_views.lesson_detail, Prose(await catalogue.get(id)))


@router.get("/lessons/{id}/articles/{name}")
async def get_article(id: str, name: str, catalogue: Lessons) -> ArticleView:
    return await asyncio.to_thread(lesson_views.article_view, Prose(await catalogue.get(id)), name)


@router.get("/lessons/{id}/images/{name}", response_class=Response)
async def get_image(id: str, name: str, catalogue: Lessons) -> Response:
    return await asyncio.to_thread(_image, await catalogue.get(id), name)


@router.get("/attempts/{id}/articles/{name}")
async def get_pinned_article(attempt: Own, name: str, registry: Attempts) -> ArticleView:
    prose = Prose(await registry.lesson_of(attempt), attempt.id)
    return await asyncio.to_thread(lesson_views.article_view, prose, name)


@router.get("/attempts/{id}/images/{name}", response_class=Response)
async def get_pinned_image(attempt: Own, name: str, registry: Attempts) -> Response:
    return await asyncio.to_thread(_image, await registry.lesson_of(attempt), name)


@router.get("/attempts/{id}/summary")
async def get_summary(attempt: Own, registry: Attempts, catalogue: Lessons) -> Closing:
    lesson = await registry.lesson_of(attempt)
    if not views.attempt_summary(attempt, lesson).finished:
        raise NotNow(_("The summary opens when the last step is done."))
    prose, following = Prose(lesson, attempt.id, attempt.values), await catalogue.after(lesson.id)
    return await asyncio.to_thread(lesson_views.closing, prose, following)


def _image(lesson: Lesson, name: str) -> Response:
    articles = (article for versions in lesson.articles.values() for article in versions)
    for images in lesson.images, *(article.images for article in articles):
        for image in images.values():
            if image.name == name:
                return Response(b64decode(image.base64), 200, _IMAGE_HEADERS, image.media_type)
    raise NotFound(_("This lesson has no such image."))
