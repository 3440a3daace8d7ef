"""What a student may see of lessons, tracks and articles, and the bodies that carry it."""

from collections.abc import Sequence

from checker.steps import spec_for
from labs.editions import best_language
from labs.model import Lesson
from labs.tracks import Track
from web.api.prose import Prose
from web.api.schemas import Html, LessonDetail, LessonSummary, Schema
from web.errors import NotFound
from web.languages import _, preferred


class TrackView(Schema):
    id: str
    title: str
    summary: str
    language: str
    lessons: list[str]
    """Their ids, in order."""


class ArticleView(Schema):
    id: str
    title: str
    language: str
    model_written: bool
    html: Html


class Entry(Schema):
    name: str
    """A command, or a concept's term."""
    language: str
    """Of `name`."""
    html: Html


class Closing(Schema):
    commands: list[Entry]
    concepts: list[Entry]
    next_lesson: LessonSummary | None


def lesson_summary(lesson: Lesson) -> LessonSummary:
    prose = Prose(lesson)
    summary = prose.passage(lesson.summary)
    return LessonSummary(
        id=lesson.id,
        title=prose.passage(lesson.title).text,
        summary=summary.text,
        language=prose.language,
        summary_language=summary.language,
        languages=prose.languages,
        model_written=prose.model_written,
        minutes=lesson.minutes,
        step_count=len(lesson.steps),
        engine=lesson.sandbox.engines[0],
    )


def lesson_detail(prose: Prose) -> LessonDetail:
    lesson = prose.lesson
    titles = [prose.passage(step.title, step) for step in lesson.steps]
    return LessonDetail(
        **dict(lesson_summary(lesson)),
        introduction_html=prose.html(lesson.introduction or ""),
        step_titles=[title.text for title in titles],
        step_languages=[title.language for title in titles],
        aws=spec_for(lesson).has_aws,
        yandex=lesson.sandbox.yandex,
        docker=lesson.sandbox.docker,
    )


def track_views(tracks: Sequence[Track]) -> list[TrackView]:
    views = []
    for track in tracks:
        words = track.words[language := best_language([*track.words], preferred.get())]
        views.append(
            TrackView(
                id=track.id,
                title=words.title,
                summary=words.summary,
                language=language,
                lessons=[*track.lessons],
            )
        )
    return views


def article_view(prose: Prose, id: str) -> ArticleView:
    if not (article := prose.article(id)):
        raise NotFound(_("This lesson has no such article."))
    return ArticleView(
        id=id,
        title=article.title,
        language=article.language,
        model_written=article.model_written,
        html=prose.rendered(article.text, article.images),
    )


def closing(prose: Prose, following: Lesson | None) -> Closing:
    def entries(meanings: dict[str, str]) -> list[Entry]:
        named = ((prose.passage(name), meaning) for name, meaning in meanings.items())
        return [
            Entry(name=name.text, language=name.language, html=prose.html(meaning))
            for name, meaning in named
        ]

    return Closing(
        commands=entries(prose.lesson.commands),
        concepts=entries(prose.lesson.concepts),
        next_lesson=lesson_summary(following) if following else None,
    )
