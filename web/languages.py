"""The language of the request in hand, and the server's messages in it."""

import io
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = ("en", "ru", "pl", "ar")
LOCALES = Path(__file__).parent / "locales"

preferred = ContextVar[tuple[str, ...]]("preferred", default=("en",))
"""The caller's language tags, best first. A lesson may come in one that the interface lacks."""


def language() -> str:
    primary = (tag.partition("-")[0] for tag in preferred.get())
    return next((each for each in primary if each in LANGUAGES), "en")


def translations() -> NullTranslations:
    """For `word` of the checker's verdicts."""
    return _catalogue(language())


def _(text: str, /, **values: object) -> str:
    """`text` in the caller's language, with each `{name}` filled."""
    return translations().gettext(text).format_map(values)


def plural(one: str, other: str, count: int, /, **values: object) -> str:
    return translations().ngettext(one, other, count).format_map(values | {"count": count})


def N_(text: str) -> str:  # noqa: N802
    """Marks a text that is kept in English, and passed to `_` when it is shown."""
    return text


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))
