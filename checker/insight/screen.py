"""What a plan or an apply printed in the terminal, as far as it can be told from the text."""

import re
from dataclasses import dataclass
from typing import Self

_ESCAPES = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]|\r")
_TOTALS = re.compile(r"^Plan: (\d.{0,200})$", re.MULTILINE)
_NO_ACTIONS = re.compile(
    r"^(No changes\.|Changes to Outputs:|This is a refresh-only plan)", re.MULTILINE
)
_VARIABLE = re.compile(
    r"^var\.([\w-]{1,200})\n(?:(?: .*)?\n){0,50}?  Enter a value: (.*)$", re.MULTILINE
)
_COUNTED = ("add", "change", "destroy")


@dataclass(frozen=True)
class Screen:
    seen: bool = False
    """False for a command that ran in no terminal."""
    totals: tuple[int, ...] | None = None
    """To add, change and destroy. None until the plan is printed."""
    typed: tuple[str, ...] = ()
    """The variables that were typed at a prompt, as arguments. A sensitive one is not echoed."""

    @classmethod
    def of(cls, printed: bytes) -> Self:
        text = _ESCAPES.sub("", printed.decode(errors="replace"))
        totals = None
        if line := _TOTALS.search(text):
            counts = {word: int(n) for n, word in re.findall(r"(\d+) to (\w+)", line[1])}
            totals = counted(counts)
        elif _NO_ACTIONS.search(text):
            totals = counted({})
        answers = _VARIABLE.findall(text)
        typed = (f"-var={name}={_edited(value)}" for name, value in answers if value)
        return cls(bool(printed), totals, tuple(arg for arg in typed if "\0" not in arg))


def counted(totals: dict[str, int]) -> tuple[int, ...]:
    return tuple(totals.get(word, 0) for word in _COUNTED)


def _edited(echo: str) -> str:
    kept: list[str] = []
    for character in echo:
        if character == "\b":
            del kept[-1:]
        else:
            kept.append(character)
    return "".join(kept)
