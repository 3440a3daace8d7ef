"""Asides in Markdown: a quotation that starts with `[!NOTE]`, and perhaps a title."""

import re

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

KINDS = {
    "NOTE": "note",
    "TIP": "tip",
    "WARNING": "warning",
    "DETAILS": "details",
    # GitHub's other two.
    "IMPORTANT": "note",
    "CAUTION": "warning",
}
_MARK = re.compile(r"\[!(\w+)\](.*)\n?")


def mark_asides(state: StateCore) -> None:
    """The quotation gets `data-aside`, and a first paragraph with `data-title`, perhaps empty."""
    tokens: list[Token] = []
    for token in state.tokens:
        opens = [each.type for each in tokens[-2:]] == ["blockquote_open", "paragraph_open"]
        if opens and (mark := _MARK.match(token.content)):
            quotation, paragraph = tokens[-2:]
            quotation.meta["aside"] = mark[1]
            if kind := KINDS.get(mark[1].upper()):
                quotation.attrSet("data-aside", kind)
                paragraph.attrSet("data-title", "")
                title, body = mark[2].strip(), token.content[mark.end() :]
                token.content = body or title
                if body:
                    tokens.append(Token("inline", "", 0, content=title, children=[]))
                    tokens += Token("paragraph_close", "p", -1), Token("paragraph_open", "p", 1)
        tokens.append(token)
    state.tokens = tokens
