"""`{{ name }}`: a remembered value, quoted for the place where it lands."""

import json
import re
import shlex
from collections.abc import Callable, Mapping

from pydantic import JsonValue

from labs.errors import UndefinedName
from labs.quoting import hcl_contexts, shell_contexts

Values = Mapping[str, JsonValue]
NAME = r"[A-Za-z_][A-Za-z0-9_-]*"
PLACEHOLDER = re.compile(rf"(?<![$\\])\{{\{{ *({NAME}) *\}}\}}")
_ANY = re.compile(rf"{PLACEHOLDER.pattern}|\\(?=\{{\{{ *{NAME} *\}}\}})")
"""A placeholder, or the backslash that keeps one as plain text."""
SHELLS = frozenset({"sh", "bash", "shell", "zsh", "console"})
HCL = frozenset({"hcl", "tf", "tfvars", "tofu", "terraform", "tfbackend"})


def names(template: str) -> list[str]:
    return PLACEHOLDER.findall(template)


def as_text(value: JsonValue) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def substitute(template: str, values: Values, quote: Callable[[JsonValue, int], str]) -> str:
    """Replace each name by `quote(value, offset)`. Raises UndefinedName."""

    def replace(found: re.Match[str]) -> str:
        if found[1] is None:
            return ""
        if found[1] not in values:
            raise UndefinedName(found[1])
        return quote(values[found[1]], found.start())

    return _ANY.sub(replace, template)


def fill_text(template: str, values: Values) -> str:
    return substitute(template, values, lambda value, _: as_text(value))


def fill_regex(template: str, values: Values) -> str:
    return substitute(template, values, lambda value, _: f"(?:{re.escape(as_text(value))})")


def fill_shell(template: str, values: Values) -> str:
    """The shell reads each value as text, whether it lands bare, in quotes or in a heredoc."""
    contexts = shell_contexts(template)

    def quote(value: JsonValue, offset: int) -> str:
        text = as_text(value)
        match contexts[offset]:
            case "single":
                return text.replace("'", "'\\''")
            case "double":
                return re.sub(r'([$`"\\])', r"\\\1", text)
            case "heredoc":
                return re.sub(r"([$`\\])", r"\\\1", _one_line(text))
            case "verbatim":
                return _one_line(text)
        return shlex.quote(text)

    return substitute(template, values, quote)


def fill_hcl(template: str, values: Values) -> str:
    """Inside a string the value is escaped; outside one it becomes an HCL literal."""
    contexts = hcl_contexts(template)

    def quote(value: JsonValue, offset: int) -> str:
        match contexts[offset]:
            case "double":
                text = _escaped(value)
            case "heredoc":
                text = as_text(value)
            case "verbatim":
                return _one_line(as_text(value))
            case _:
                text = json.dumps(value, ensure_ascii=False)
        return text.replace("${", "$${").replace("%{", "%%{")

    return substitute(template, values, quote)


def fill_json(template: str, values: Values) -> str:
    inside = _quoted_offsets(template, '"')
    return substitute(
        template, values, lambda value, at: _escaped(value) if at in inside else json.dumps(value)
    )


def fill_query(template: str, values: Values) -> str:
    """For JMESPath, where a bare name after a dot is a key and elsewhere a literal."""

    def as_json(string: re.Match[str]) -> str:
        # A raw string can't hold every value, such as one that ends in a backslash.
        if string[1] != "'" or not names(string[0]):
            return string[0]
        return _query_literal(string[0][1:-1].replace("\\'", "'"))

    template = _strings("\"'`").sub(as_json, template)
    inside = _quoted_offsets(template, "\"'`")

    def quote(value: JsonValue, offset: int) -> str:
        match inside.get(offset):
            case '"':
                return _escaped(value)
            case "`":
                return _escaped(value).replace("`", "\\`")
        if offset == 0 or template[offset - 1] == ".":
            return f'"{_escaped(value)}"'
        return _query_literal(value)

    return substitute(template, values, quote)


def fill_code(template: str, language: str, values: Values) -> str:
    """`language` is a code block's, or a file's extension."""
    if language in SHELLS:
        return fill_shell(template, values)
    if language in HCL:
        return fill_hcl(template, values)
    return (fill_json if language == "json" else fill_text)(template, values)


def _escaped(value: JsonValue) -> str:
    # JSON's \b and \f are not escapes in HCL, whereas \u is in both.
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
    return re.sub(
        r'[\\"\x00-\x1f]', lambda c: escapes.get(c[0], f"\\u{ord(c[0]):04x}"), as_text(value)
    )


def _one_line(text: str) -> str:
    """A line break could end the comment or heredoc that holds the value."""
    return text.replace("\n", " ")


def _query_literal(value: JsonValue) -> str:
    return "`" + json.dumps(value).replace("`", "\\`") + "`"


def _strings(quotes: str) -> re.Pattern[str]:
    return re.compile(rf"([{quotes}])(?:\\.|(?!\1)[^\\])*\1?", re.DOTALL)


def _quoted_offsets(template: str, quotes: str) -> dict[int, str]:
    strings = _strings(quotes).finditer(template)
    return {offset: found[1] for found in strings for offset in range(*found.span())}
