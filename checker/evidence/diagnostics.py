"""The engine's errors, read from its text."""

import re
from dataclasses import dataclass

MAX_TEXT = 64 * 1024
_FRAME = re.compile(r"^[│╷╵] ?", re.MULTILINE)
_HEADING = re.compile(r"^(Error|Warning): ", re.MULTILINE)
_PLACE = re.compile(r"^ {1,4}on (\S.{0,300}?) line (\d{1,9})\b", re.MULTILINE)
_SOURCE = re.compile(r"^ {0,3}\d{1,9}: .*", re.MULTILINE)
_NOT_DETAIL = re.compile(r" {1,4}(with \S.*,$|on \S)|\s*planlab: ", re.MULTILINE)
"""Where the error is, with its source lines; and the shim's own note for the terminal."""
_PREAMBLE = re.compile(r"\w+ encountered problems during initiali[sz]ation")
"""With which `init` announces the errors that follow."""
_CRASHES = ("Plugin did not respond", "Plugin error", "Request cancelled")
_KILLED = ("signal: killed", "cannot allocate memory", "timeout while waiting for plugin")
"""A provider that is killed gives any of these, by what the engine was doing just then."""


@dataclass(frozen=True)
class Diagnostic:
    summary: str
    detail: str = ""
    file: str | None = None
    line: int = 0


def flat(text: str) -> str:
    """`text` on one line, as the engine wraps it to the width of the terminal."""
    return " ".join(_unframed(text).split())


def own_words(text: str) -> str:
    """What the engine says, on one line, without the student's lines that it quotes."""
    return flat(_SOURCE.sub("", _unframed(text)))


def tells_of_crash(text: str) -> bool:
    return any(
        error.summary in _CRASHES or any(sign in error.summary + error.detail for sign in _KILLED)
        for error in diagnostics(text)
    )


def diagnostics(text: str) -> list[Diagnostic]:
    """Each error in `text`, without its source lines, which may hold a secret."""
    _, *pieces = _HEADING.split(_unframed(text))
    errors = []
    for severity, body in zip(pieces[::2], pieces[1::2], strict=True):
        if severity == "Error":
            summary, *paragraphs = re.split(r"\n ?\n", body)
            detail = " ".join(part for part in paragraphs if not _NOT_DETAIL.match(part))
            place = _PLACE.search(body)
            file, line = (place[1], int(place[2])) if place else (None, 0)
            errors.append(Diagnostic(flat(summary).rstrip("."), flat(detail), file, line))
    return [error for error in errors if not _announces(error)] or errors


def _announces(error: Diagnostic) -> bool:
    """A provider with no block is blamed for lacking one, ahead of whatever really stopped it."""
    return bool(_PREAMBLE.match(error.summary)) or "requires explicit configuration" in error.detail


def _unframed(text: str) -> str:
    return _FRAME.sub("", text[:MAX_TEXT].replace("\r\n", "\n"))
