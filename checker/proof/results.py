"""What came of testing a lesson."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["passed", "failed", "error", "skipped", "warning"]
"""`failed` is the lesson's fault, and `error` the platform's."""


@dataclass(frozen=True)
class Case:
    step: str
    """A step's id, or empty for the lesson as a whole."""
    claim: str
    status: Status
    detail: str = ""
    seconds: float = 0

    @property
    def name(self) -> str:
        return f"{self.step}: {self.claim}" if self.step else self.claim


@dataclass
class Proof:
    name: str
    """The lesson's id, with its engine and LocalStack."""
    cases: list[Case] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return sum(case.seconds for case in self.cases)


def tally(proofs: Iterable[Proof]) -> Counter[Status]:
    return Counter(case.status for proof in proofs for case in proof.cases)


def unsaid(wanted: Iterable[str], said: str) -> str:
    """A line for each of the `wanted` texts that a failure lacks."""
    plain = _plain(said)
    return "".join(f"The failure does not say '{t}'.\n" for t in wanted if _plain(t) not in plain)


def _plain(text: str) -> str:
    """Messages name the engine in use, and one lesson may be tested on both."""
    return " ".join(text.replace("`", "").casefold().replace("tofu", "terraform").split())
