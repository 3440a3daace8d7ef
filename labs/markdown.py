"""Lesson prose as safe HTML: CommonMark with tables, in which raw HTML is text."""

import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from html import escape
from typing import Any, Self
from urllib.parse import quote, unquote

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

from labs.asides import mark_asides
from labs.highlighting import highlight
from labs.templates import PLACEHOLDER, Values, fill_code, fill_text, names

ARTICLE = "article"
"""The scheme of a link to a reference article."""

_ATTRIBUTES = {
    "a": {"href", "title", "data-article"},
    "blockquote": {"data-aside"},
    "img": {"src", "alt", "title"},
    "ol": {"start"},
    "p": {"data-title"},
    "pre": {"data-language", "data-run", "data-file"},
    "span": {"data-token"},
    "td": {"align"},
    "th": {"align"},
}
_WRITTEN = re.compile(rf"\\?{PLACEHOLDER.pattern}|\\\{{\{{ *[\w-]+ *\}}\}}")
_INFO_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\S)+""")


@dataclass(frozen=True)
class Fence:
    code: str
    language: str
    run: bool
    file: str | None
    unknown: tuple[str, ...]
    """Words of its info string that mean nothing."""

    @classmethod
    def of(cls, token: Token) -> Self:
        words = _INFO_WORD.findall(token.info)
        language = words.pop(0).lower() if words and "=" not in words[0] else ""
        files = [word for word in words if word.startswith("file=")][:1]
        file = files[0].removeprefix("file=").strip("\"'").removeprefix("./") if files else None
        unknown = tuple(word for word in words if word not in ("run", *files))
        return cls(token.content, language, "run" in words, file, unknown)


@dataclass(frozen=True)
class Contents:
    """What some prose holds besides its words."""

    links: tuple[str, ...]
    images: tuple[str, ...]
    fences: tuple[Fence, ...]
    asides: tuple[str, ...]


def _code_block(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    fence = Fence.of(tokens[index])
    attributes = f' data-language="{escape(fence.language)}"' if fence.language else ""
    attributes += " data-run" if fence.run else ""
    attributes += f' data-file="{escape(fence.file)}"' if fence.file else ""
    return f"<pre{attributes}><code>{highlight(fence.code, fence.language)}</code></pre>\n"


_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.core.ruler.before("inline", "asides", mark_asides)
_PARSER.add_render_rule("fence", _code_block)


def render(text: str, values: Values | None = None, images: Mapping[str, str] | None = None) -> str:
    """A value lands as text, or in a code block quoted for the block's language.

    A name that has no value yet is shown as it was written. `images` gives the address for each
    image's path, and any other image is shown as its description.
    """
    # Names are hidden from the parser, so that neither they nor their values are read as Markdown.
    tag, written = f"x{secrets.token_hex(8)}x", list[str]()

    def hide(found: re.Match[str]) -> str:
        written.append(found[0])
        return f"{tag}{len(written) - 1}x"

    def reveal(hidden: str) -> str:
        return re.sub(rf"{tag}(\d+)x", lambda found: written[int(found[1])], hidden)

    known = {name: f"{{{{ {name} }}}}" for name in names(text)} | dict(values or {})
    tokens = _PARSER.parse(_WRITTEN.sub(hide, text))
    for token in _flat(tokens):
        language = Fence.of(token).language if token.type == "fence" else ""
        token.info = fill_text(reveal(token.info), known)
        if tag in token.content:
            content = reveal(token.content)
            token.content = fill_code(content, language, {n: n for n in names(content)} | known)
        for name, value in token.attrs.items():
            if tag in str(value):
                filled = fill_text(reveal(str(value)), known)
                token.attrs[name] = filled if name == "title" else quote(filled, "%/:?#&=@+,;")
        if style := token.attrs.pop("style", None):
            token.attrs["align"] = str(style).removeprefix("text-align:")
        _resolve(token, images or {})
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return nh3.clean(html, attributes=_ATTRIBUTES, url_schemes={"http", "https", "mailto"})


def as_phrase(text: str) -> str:
    """A line such as `+` or `1. first`, kept from beginning a list, a heading or a quotation."""
    if "\n" in (line := text.strip()) or not line or _PARSER.parse(line)[0].tag == "p":
        return text
    return f"&#{ord(line[0])};{line[1:]}"


@lru_cache(maxsize=2048)
def contents(text: str) -> Contents:
    tokens = list(_flat(_PARSER.parse(text)))
    return Contents(
        links=tuple(str(token.attrs["href"]) for token in tokens if token.type == "link_open"),
        images=tuple(unquote(str(token.attrs["src"])) for token in tokens if token.type == "image"),
        fences=tuple(Fence.of(token) for token in tokens if token.type == "fence"),
        asides=tuple(token.meta["aside"] for token in tokens if "aside" in token.meta),
    )


def _resolve(token: Token, images: Mapping[str, str]) -> None:
    if token.type == "image":
        if address := images.get(unquote(str(token.attrs["src"]))):
            token.attrs["src"] = address
        else:
            token.type = "text"
    elif token.type == "link_open":
        scheme, _, id = str(token.attrs["href"]).partition(":")
        if scheme.lower() == ARTICLE:
            token.attrs |= {"href": f"#{id}", "data-article": unquote(id)}


def _flat(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _flat(token.children or ())
