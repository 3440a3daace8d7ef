"""A translation's file, which holds prose only, and how it is matched with its lesson."""

import re
from collections.abc import Iterator, Mapping, Sequence

from labs import markdown
from labs.attachments import Translation
from labs.document import Place
from labs.errors import suggestion
from labs.fields import Id, Line, Many, Part
from labs.files import Prose
from labs.model import Lesson, Step, Title
from labs.outline import messages_of
from labs.reading import Reading
from labs.templates import names

_COMMENT = re.compile(r"^[ \t]*# .*$", re.MULTILINE)

Pair = tuple[Place, str | None, str | None]
"""A place in the translation, the original text, and the translated one."""


class TranslatedQuiz(Part):
    question: Prose | None = None
    options: dict[Line, Line] = {}
    """Each option as the lesson has it, and its translation."""


class TranslatedStep(Part):
    id: Id
    title: Title | None = None
    text: Prose | None = None
    hints: Many[Prose] = ()
    success: Prose | None = None
    quizzes: Many[TranslatedQuiz] = ()
    messages: Many[Prose] = ()
    """Each different `message` of the step's checks, then of its `overtaken`, in order."""
    actions: dict[Line, Line] = {}
    """Each label as the lesson has it, and its translation."""


class TranslatedLesson(Part):
    model_written: bool = False
    """The page tells students that a language model wrote this translation."""
    title: Title
    summary: Prose | None = None
    introduction: Prose | None = None
    steps: tuple[TranslatedStep, ...] = ()
    recap: Prose | None = None
    commands: dict[Line, Prose] = {}
    """Each command as the lesson has it, and what it does."""
    concepts: dict[Line, Prose] = {}
    """Terms and meanings, both translated, in the lesson's order."""


class Matching:
    """Pairs each translated text with its original, and reports and drops those that disagree."""

    def __init__(self, reading: Reading, lesson: Lesson, written: TranslatedLesson) -> None:
        self._reading = reading
        self._untranslated: list[Place] = []
        self.prose: list[tuple[Place, str]] = []
        phrases = {"": self._phrases(self._lesson(lesson, written))}
        steps = {step.id: step for step in lesson.steps}
        for index, translated in enumerate(written.steps):
            place, id = ("steps", index), translated.id
            if id not in steps:
                reading.report(place, f"The lesson has no step '{id}'. {suggestion(id, steps)}")
            elif id in phrases:
                reading.report(place, f"Step '{id}' is translated twice. Remove one.")
            else:
                phrases[id] = self._phrases(self._step(place, steps[id], translated))
        self._untranslated += [("steps", id) for id in steps if id not in phrases]
        self._warn_of_gaps()
        self.translation = Translation(model_written=written.model_written, phrases=phrases)

    def _lesson(self, lesson: Lesson, written: TranslatedLesson) -> Iterator[Pair]:
        for key in "title", "summary", "introduction", "recap":
            yield (key,), getattr(lesson, key), getattr(written, key)
        yield from self._keyed(("commands",), lesson.commands, written.commands)
        if self._as_many(("concepts",), [*lesson.concepts], [*written.concepts]):
            for original, term in zip(lesson.concepts, written.concepts, strict=True):
                yield ("concepts", term), original, term
                yield ("concepts", term), lesson.concepts[original], written.concepts[term]

    def _step(self, place: Place, step: Step, written: TranslatedStep) -> Iterator[Pair]:
        for key in "title", "text", "success":
            yield (*place, key), getattr(step, key), getattr(written, key)
        for key, originals in ("hints", step.hints), ("messages", messages_of(step)):
            if self._as_many((*place, key), originals, texts := getattr(written, key)):
                yield from (((*place, key, at), originals[at], t) for at, t in enumerate(texts))
        labels = {action.label: action.label for action in step.actions}
        yield from self._keyed((*place, "actions"), labels, written.actions)
        if self._as_many((*place, "quizzes"), step.quizzes, written.quizzes):
            for at, (quiz, other) in enumerate(zip(step.quizzes, written.quizzes, strict=True)):
                here, options = (*place, "quizzes", at), {text: text for text in quiz.options}
                yield (*here, "question"), quiz.question, other.question
                yield from self._keyed((*here, "options"), options, other.options)

    def _keyed(
        self, place: Place, originals: Mapping[str, str], written: Mapping[str, str]
    ) -> Iterator[Pair]:
        """Keyed by the lesson's own words, so that a change of order there can't mislabel one."""
        if unknown := [key for key in written if key not in originals]:
            cause = f"The lesson has no '{unknown[0]}' among these {place[-1]}."
            self._reading.report(
                (*place, unknown[0]), f"{cause} {suggestion(unknown[0], originals)}"
            )
        elif self._as_many(place, [*originals], [*written]):
            yield from (((*place, key), originals[key], written[key]) for key in written)

    def _as_many(
        self, place: Place, originals: Sequence[object], written: Sequence[object]
    ) -> bool:
        if originals and not written:
            self._untranslated.append(place)
        elif len(originals) != len(written):
            cause = f"'{place[-1]}' has {len(written)} here, and {len(originals)} in the lesson."
            self._reading.report(place, f"{cause} Translate each one, or leave them all out.")
        return len(originals) == len(written)

    def _phrases(self, pairs: Iterator[Pair]) -> dict[str, str]:
        phrases: dict[str, str] = {}
        for place, original, text in pairs:
            if not text:
                self._untranslated += [place] if original else []
            elif not original:
                self._reading.report(place, f"The lesson has no '{place[-1]}' here. Remove it.")
            elif disagreement := _disagreement(original, text):
                self._reading.report(place, *disagreement)
            else:
                phrases.setdefault(original, text)
                self.prose.append((place, text))
        return phrases

    def _warn_of_gaps(self) -> None:
        for place in self._untranslated:
            message = f"'{place[-1]}' is not translated, so students read the original. Add it."
            self._reading.report(place, message, severity="warning")


def _disagreement(original: str, text: str) -> tuple[str, str] | None:
    """The problem, and the text that it is near."""
    if lost := sorted(set(names(original)) - set(names(text))):
        return f"The original has '{{{{ {lost[0]} }}}}', and this text does not. Put it in.", ""
    if added := sorted(set(names(text)) - set(names(original))):
        return f"The original has no '{{{{ {added[0]} }}}}'. Remove it.", added[0]
    wanted, found = _deeds(original), _deeds(text)
    if wanted == found:
        return None
    near = next((code.strip() for *rest, code in found if (*rest, code) not in wanted), "")
    cause = "The blocks marked 'run' or 'file=' differ from the original's."
    return f"{cause} Copy them: only '# comment' lines may be translated.", near.partition("\n")[0]


def _deeds(text: str) -> list[tuple[str, bool, str | None, str]]:
    """What the buttons of its code blocks do."""
    return [
        (fence.language, fence.run, fence.file, _COMMENT.sub("#", fence.code))
        for fence in markdown.contents(text).fences
        if fence.run or fence.file
    ]
