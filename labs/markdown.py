"""Lesson prose as safe HTML: CommonMark with tables, in which raw HTML is text."""

import re
import secrets
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any
from urllib.parse import quote

import nh3
from markdown_it import MarkdownIt
from markdown_it.token import Token

from labs.templates import PLACEHOLDER, Values, fill_code, fill_text, names

_ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"src", "alt", "title"},
    "ol": {"start"},
    "pre": {"data-language", "data-run"},
    "td": {"align"},
    "th": {"align"},
}
_WRITTEN = re.compile(rf"\\?{PLACEHOLDER.pattern}|\\\{{\{{ *[\w-]+ *\}}\}}")


def _code_block(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    language, *flags = tokens[index].info.split() or [""]
    attributes = f' data-language="{escape(language)}"' if language else ""
    attributes += " data-run" if "run" in flags else ""
    return f"<pre{attributes}><code>{escape(tokens[index].content)}</code></pre>\n"


_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.add_render_rule("fence", _code_block)


def render(text: str, values: Values | None = None) -> str:
    """A value lands as text, or in a code block quoted for the block's language.

    A name that has no value yet is shown as it was written.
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
        language = token.info.partition(" ")[0] if token.type == "fence" else ""
        if tag in token.content:
            content = reveal(token.content)
            token.content = fill_code(content, language, {n: n for n in names(content)} | known)
        for name, value in token.attrs.items():
            if tag in str(value):
                filled = fill_text(reveal(str(value)), known)
                token.attrs[name] = filled if name == "title" else quote(filled, "%/:?#&=@+,;")
        if style := token.attrs.pop("style", None):
            token.attrs["align"] = str(style).removeprefix("text-align:")
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return nh3.clean(html, attributes=_ATTRIBUTES, url_schemes={"http", "https", "mailto"})


def links(text: str) -> Iterator[str]:
    """The target of each link and image."""
    for token in _flat(_PARSER.parse(text)):
        if token.type in ("link_open", "image"):
            yield str(token.attrs.get("href", token.attrs.get("src", "")))


def runnable(text: str) -> list[str]:
    """The content of each block that is marked `run`."""
    fences = (token for token in _PARSER.parse(text) if token.type == "fence")
    return [fence.content for fence in fences if "run" in fence.info.split()[1:]]


def _flat(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _flat(token.children or ())
