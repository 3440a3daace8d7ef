"""What judging one check comes to, and the ways in which it can be cut short."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from checker.verdicts import Message, Verdict, say
from labs.templates import Values


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    messages: tuple[Message, ...]
    remembered: Values = field(default_factory=dict)
    minor: bool = False
    """The failure is only something not done yet, so any fault in the work itself comes first."""

    def adding(self, messages: Iterable[Message]) -> "Finding":
        return Finding(self.verdict, (*self.messages, *messages), self.remembered, self.minor)


def passed(message: Message, remembered: Values | None = None) -> Finding:
    return Finding("pass", (message,), remembered or {})


def failed(*messages: Message, minor: bool = False) -> Finding:
    return Finding("fail", messages, minor=minor)


class Concluded(Exception):
    """Gathering the evidence has already decided the check."""

    def __init__(self, verdict: Verdict, *messages: Message) -> None:
        self.finding = Finding(verdict, messages)


def our_fault(id: str, /, **values: str | int) -> Concluded:
    return Concluded("error", say(id, **values))


class Deferred(Exception):
    """The check needs the probe, which is used only once the cheap checks have had their say."""

    def __init__(self, remembered: Values | None = None) -> None:
        self.remembered = remembered or {}
