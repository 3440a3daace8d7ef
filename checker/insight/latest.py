"""The student's latest plan among their commands: how it ended, and what has happened since."""

import shlex
from dataclasses import dataclass
from typing import Literal, Self

from checker.evidence.commands import CommandLine, Run
from checker.insight.screen import Screen
from checker.insight.values import shortened
from checker.masking import Veil
from sandbox.records import EngineCommand, History

Status = Literal["planning", "planned", "waiting", "applying", "applied", "declined", "failed"]
Since = Literal["edited", "state", "cloud"]
Mode = Literal["destroy", "refresh-only", "no-refresh", "target", "replace", "saved"]

_MODES: dict[str, Mode] = {
    "destroy": "destroy",
    "refresh-only": "refresh-only",
    "replace": "replace",
    "target": "target",
    "target-file": "target",
    "exclude": "target",
    "exclude-file": "target",
}
_SHAPING = {*_MODES, "refresh", "var", "var-file", "state", "generate-config-out", "invoke"}
_SWITCHES = (("workspace", "select"), ("workspace", "new"))
_VALUED = ("var", "backend-config")


@dataclass(frozen=True)
class Latest:
    command: EngineCommand
    line: CommandLine
    history: History

    @classmethod
    def find(cls, history: History) -> Self | None:
        for run in reversed(runs_in(history)):
            if run.line.subcommand in ("plan", "apply") and not run.by_author:
                return cls(run.command, run.line, history)
        return None

    @property
    def applies(self) -> bool:
        return self.line.subcommand == "apply"

    @property
    def file(self) -> str | None:
        """The plan file that it reads or writes."""
        return next(iter(self.line.words[1:]), None) if self.applies else self.line.value("out")

    @property
    def args(self) -> tuple[str, ...]:
        """Those that decide what the plan holds."""
        options = self.line.options
        return tuple(f"-{n}={v}" for n, v in options if n in _SHAPING and "\0" not in v)

    @property
    def modes(self) -> tuple[Mode, ...]:
        modes = [mode for name, mode in _MODES.items() if self.line.has(name)]
        if self.line.value("refresh") == "false":
            modes.append("no-refresh")
        if self.applies and self.file:
            modes.append("saved")
        return tuple(dict.fromkeys(modes))

    def status(self, screen: Screen, working: bool) -> Status:
        code = self.command.exit_code
        if code is None:
            if "saved" in self.modes:
                return "applying"
            # Outside a terminal, only an engine that asks something is known to have planned.
            planned = screen.totals is not None or not (screen.seen or working)
            if not (self.applies and planned):
                return "planning"
            return "applying" if working or self.line.has("auto-approve") else "waiting"
        if Run(self.command, self.line, None).succeeded:
            return "applied" if self.applies else "planned"
        asked = self.applies and not self.line.has("auto-approve") and not self.file
        said_no = asked and code == 1 and not self.command.errors
        return (
            "declined" if said_no and (screen.totals is not None or not screen.seen) else "failed"
        )

    def since(self, last_write: float) -> tuple[Since, ...]:
        """`last_write` is when the cloud last changed."""
        command = self.command
        state = any(
            (run.line.writes_state or run.line.words[:2] in _SWITCHES)
            for run in runs_in(self.history)
            if run.command.number > command.number and run.command.directory == command.directory
        )
        changes: dict[Since, bool] = {
            "edited": self.history.edited_since(command),
            "state": state,
            "cloud": command.ended_at is not None and last_write > command.ended_at,
        }
        return tuple(name for name, changed in changes.items() if changed)


def runs_in(history: History) -> list[Run]:
    """Without their folders, which only the files can tell."""
    return [Run(command, CommandLine.of(command), None) for command in history.commands]


def as_typed(command: EngineCommand, veil: Veil) -> str:
    """Without the values of variables: files that don't parse can't tell which are sensitive."""
    words = ["tofu" if command.engine.startswith("opentofu") else "terraform"]
    for before, arg in zip(("", *command.args), command.args[:100], strict=False):
        option, equals, value = arg.partition("=")
        if before.startswith("-") and before.lstrip("-") in _VALUED:
            words.append(_valueless(arg))
        elif equals and option.lstrip("-") in _VALUED:
            words.append(f"{option}={_valueless(value)}")
        else:
            words.append(shlex.quote(veil.over(arg)))
    return shortened(" ".join(words))


def _valueless(assignment: str) -> str:
    name, equals, _ = assignment.partition("=")
    return f"{name}=…" if equals else "…"
