"""Code as HTML, in which each span names in `data-token` what its text is."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, String, is_token_subtype

from labs.templates import HCL, SHELLS

LONGEST = 20_000
LONGEST_LINE = 500
"""Past either, code is shown plain: some lexers take quadratic time."""

_LEXERS = (
    dict.fromkeys(HCL, "terraform")
    | dict.fromkeys(SHELLS, "bash")
    | {name: name for name in ("console", "json", "yaml", "diff", "python", "ini", "docker")}
    | {"yml": "yaml", "dockerfile": "docker"}
)
_TOKENS = (
    (Comment, "comment"),
    (String, "string"),
    (Number, "constant"),
    (Keyword.Constant, "constant"),
    (Name.Constant, "constant"),
    (Keyword, "keyword"),
    (Name.Builtin, "keyword"),
    (Name.Class, "string"),
    (Name.Attribute, "name"),
    (Name.Tag, "name"),
    (Name.Variable, "name"),
    (Name.Function, "keyword"),
    (Generic.Inserted, "create"),
    (Generic.Deleted, "delete"),
    (Generic.Prompt, "comment"),
    (Generic.Heading, "strong"),
    (Generic.Subheading, "comment"),
)
_PLAN = re.compile(
    r"^ *(?:(?P<replace>-/\+|\+/-)|(?P<create>\+)|(?P<delete>-)|(?P<update>~)|(?P<keyword><=))(?= )"
    r"|(?P<danger># forces replacement)|(?P<comment># \(.*|\((?:known after|sensitive)[ a-z]*\))"
    r"|^ *(?P<strong># .*|Plan:|No changes\.|\w+ complete!|Error:|Warning:)"
    r'|(?P<string>"[^"\n]*")|(?P<name> -> )',
    re.MULTILINE,
)


def highlight(code: str, language: str) -> str:
    if len(code) > LONGEST or max(map(len, code.split("\n"))) > LONGEST_LINE:
        return escape(code)
    pieces = list(_plan(code) if language == "plan" else _lexed(code, language))
    # What is run or written must be what the author typed, whatever a lexer makes of it.
    if "".join(text for _, text in pieces) != code:
        return escape(code)
    html = []
    for token, run in groupby(pieces, lambda piece: piece[0]):
        text = escape("".join(text for _, text in run))
        html.append(f'<span data-token="{token}">{text}</span>' if token else text)
    return "".join(html)


def _lexed(code: str, language: str) -> Iterator[tuple[str | None, str]]:
    if language in _LEXERS:
        for _, kind, text in _lexer(_LEXERS[language]).get_tokens_unprocessed(code):
            yield (
                next((token for family, token in _TOKENS if is_token_subtype(kind, family)), None),
                text,
            )


@cache
def _lexer(name: str) -> Lexer:
    return get_lexer_by_name(name)


def _plan(code: str) -> Iterator[tuple[str | None, str]]:
    done = 0
    for found in _PLAN.finditer(code):
        start, end = found.span(found.lastgroup or 0)
        yield from ((None, code[done:start]), (found.lastgroup, code[start:end]))
        done = end
    yield None, code[done:]
