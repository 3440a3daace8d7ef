"""What a check concludes. Verdicts are stored as data, and worded only when they are shown."""

from gettext import NullTranslations
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from checker.catalogue import CATALOGUE
from labs.errors import UndefinedName
from labs.templates import fill_text

Verdict = Literal["pass", "fail", "busy", "error"]
"""`fail` is the student's work, `busy` their engine holding the state lock, `error` our fault."""

ENGLISH = NullTranslations()


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Message(_Frozen):
    """Whole sentences from the catalogue, and what fills their placeholders."""

    id: str
    values: dict[str, str | int] = {}

    def word(self, translations: NullTranslations = ENGLISH) -> str:
        """Plain text, in which backticks mark code. The values are the student's: escape it."""
        match CATALOGUE[self.id]:
            case (one, many):
                text = translations.ngettext(one, many, int(self.values["count"]))
            case str(sentence):
                text = translations.gettext(sentence)
        return text.format_map(self.values).strip()


def say(id: str, /, **values: str | int) -> Message:
    return Message(id=id, values=values)


class Advice(_Frozen):
    """An author's `message` as it is written, so that a translation can take its place."""

    text: str
    values: dict[str, JsonValue] = {}

    def word(self) -> str:
        try:
            return fill_text(self.text, self.values).strip()
        except UndefinedName:
            return self.text.strip()


class CheckVerdict(_Frozen):
    kind: str
    """Such as `state`. Empty when the verdict is about the whole step."""
    verdict: Verdict
    messages: tuple[Message, ...]
    """What was expected and found, then the likely slip."""
    advice: Advice | None = None
    """The author's `message`, on a failure."""
    hidden: bool = False
    dead_end: Message | None = None
    """Why no edit can undo this failure."""

    def word(self, translations: NullTranslations = ENGLISH, *, reveal: bool = False) -> str:
        """What the student reads, a line for each message. `reveal` opens a hidden check."""
        advice = self.advice.word() if self.advice else None
        if self.hidden and not reveal:
            lines = [advice, say(f"hidden.{self.verdict}").word(translations)]
        else:
            lines = [advice, *(message.word(translations) for message in self.messages)]
        return "\n".join(line for line in lines if line)


class StepVerdict(_Frozen):
    verdict: Verdict
    checks: tuple[CheckVerdict, ...] = ()
    """The most helpful failure first, passes last. Checks that were not judged are left out."""
    remembered: dict[str, JsonValue] = {}
    """On a pass: every value remembered so far, which is what the next step opens with."""
    note: Message | None = None
    """Set when the step passed through its `overtaken` checks, or without its hidden ones."""

    @property
    def overtaken(self) -> bool:
        return self.note is not None and self.note.id == "overtaken"

    def dead_end(self, *, reveal: bool = False) -> Message | None:
        """Why the step has to be restarted, if it does."""
        shown = (check for check in self.checks if reveal or not check.hidden)
        return next((check.dead_end for check in shown if check.dead_end), None)

    def word(self, translations: NullTranslations = ENGLISH, *, reveal: bool = False) -> str:
        """The note of a pass, or else everything that stands in the way of one."""
        if self.verdict == "pass":
            return self.note.word(translations) if self.note else ""
        unmet = (check for check in self.checks if check.verdict != "pass")
        return "\n".join(dict.fromkeys(check.word(translations, reveal=reveal) for check in unmet))
