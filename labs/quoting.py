"""Which kind of quoting is in force at each offset of a shell script or of HCL."""

import re
from typing import Literal

Context = Literal["bare", "single", "double", "heredoc", "verbatim"]
"""`verbatim` is a comment, or a heredoc in which nothing is expanded."""

_SHELL_HEREDOC = re.compile(r"<<-?[ \t]*(['\"\\]?)([\w.-]+)['\"]?")
_SHELL_COMMENT = re.compile(r"(?<![^\s;])#.*")
_HCL_HEREDOC = re.compile(r"<<-?([\w-]+)\n")
_HCL_COMMENT = re.compile(r"(?:#|//).*|/\*(?s:.*?)(?:\*/|\Z)")


def shell_contexts(script: str) -> list[Context]:
    contexts: list[Context] = []
    stack: list[Context] = ["bare"]
    heredocs: list[re.Match[str]] = []
    while (at := len(contexts)) < len(script):
        here, char, length = stack[-1], script[at], 1
        if here == "single":
            if char == "'":
                stack.pop()
        elif char == "\\":
            length = 2
        elif script.startswith("$(", at):
            stack.append("bare")
            length = 2
        elif here == "double":
            if char == '"':
                stack.pop()
        elif char in "'\"(":
            stack.append("single" if char == "'" else "double" if char == '"' else "bare")
        elif char == ")" and len(stack) > 1:
            stack.pop()
        elif script.startswith("<<<", at):
            length = 3
        elif opening := _SHELL_HEREDOC.match(script, at):
            heredocs.append(opening)
            length = len(opening[0])
        elif comment := _SHELL_COMMENT.match(script, at):
            here, length = "verbatim", len(comment[0])
        elif char == "\n" and heredocs:
            opening = heredocs.pop(0)
            here = "verbatim" if opening[1] else "heredoc"
            length = _heredoc_end(script, at, opening[2]) - at
        contexts += [here] * length
    return contexts


def hcl_contexts(source: str) -> list[Context]:
    contexts: list[Context] = []
    stack: list[Context] = ["bare"]
    while (at := len(contexts)) < len(source):
        here, char, length = stack[-1], source[at], 1
        if here == "double":
            if char == "\\" or source.startswith(("$$", "%%"), at):
                length = 2
            elif source.startswith(("${", "%{"), at):
                stack.append("bare")
                length = 2
            elif char == '"':
                stack.pop()
        elif char in '"{':
            stack.append("double" if char == '"' else "bare")
        elif char == "}" and len(stack) > 1:
            stack.pop()
        elif comment := _HCL_COMMENT.match(source, at):
            here, length = "verbatim", len(comment[0])
        elif opening := _HCL_HEREDOC.match(source, at):
            here, length = "heredoc", _heredoc_end(source, at, opening[1]) - at
        contexts += [here] * length
    return contexts


def _heredoc_end(text: str, start: int, delimiter: str) -> int:
    end = re.compile(rf"\n[ \t]*{re.escape(delimiter)}$", re.MULTILINE).search(text, start)
    return end.end() if end else len(text)
