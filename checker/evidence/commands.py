"""An engine command line, read as the engine reads it."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from sandbox.records import EngineCommand

AUTHOR_MARK = "AWS_PLANLAB_AUTHOR"
"""Set for a lesson's own scripts. It begins with AWS_ because the shim records such names."""

_TAKES_VALUE = frozenset(
    {"backend-config", "backup", "config", "exclude", "filter", "from-module", "id", "lockfile"}
    | {"generate-config-out", "lock-timeout", "out", "parallelism", "plugin-dir", "replace"}
    | {"state", "state-out", "target", "test-directory", "type", "var", "var-file"}
)
_LOCKING = frozenset({"apply", "plan", "refresh", "import", "taint", "untaint"})
_STATE_WRITERS = frozenset({"mv", "rm", "push", "replace-provider"})


@dataclass(frozen=True)
class CommandLine:
    words: tuple[str, ...]
    """The subcommand, then each argument that is not an option."""
    options: tuple[tuple[str, str], ...]
    """Name and value, in order. A switch has the value `true`."""

    @classmethod
    def parse(cls, args: Sequence[str]) -> Self:
        words: list[str] = []
        options = []
        pending = list(reversed(args))
        while pending:
            arg = pending.pop()
            if not arg.startswith("-") or not arg.strip("-"):
                words.append(arg)
                continue
            name, equals, value = arg.lstrip("-").partition("=")
            if not equals:
                takes = name in _TAKES_VALUE and pending and not pending[-1].startswith("-")
                value = pending.pop() if takes else "true"
            options.append((name, value))
        names = {name for name, _ in options}
        if names & {"help", "h"}:
            return cls(("help", *words), ())
        if names & {"version", "v"}:
            return cls(("version",), tuple(options))
        if words[:1] == ["destroy"]:
            return cls(("apply", *words[1:]), (("destroy", "true"), *options))
        return cls(tuple(words), tuple(options))

    @classmethod
    def of(cls, command: EngineCommand) -> Self:
        """What ran, with anything that `TF_CLI_ARGS` added."""
        added: list[str] = []
        for name in "TF_CLI_ARGS", f"TF_CLI_ARGS_{command.subcommand}":
            try:
                added += shlex.split(command.env.get(name, "")[:10_000])
            except ValueError:
                continue
        at = command.args.index(command.subcommand) + 1 if command.subcommand in command.args else 0
        return cls.parse([*command.args[:at], *added, *command.args[at:]])

    @property
    def subcommand(self) -> str:
        return self.words[0] if self.words else ""

    def value(self, name: str) -> str | None:
        return dict(self.options).get(name)

    def has(self, name: str) -> bool:
        return self.value(name) not in (None, "false")

    @property
    def locks(self) -> bool:
        return (self.subcommand in _LOCKING or self.writes_state) and self.value("lock") != "false"

    @property
    def writes_state(self) -> bool:
        if self.subcommand == "state":
            return not _STATE_WRITERS.isdisjoint(self.words[1:2])
        if self.subcommand == "init":
            return self.has("migrate-state") or self.has("force-copy")
        return self.subcommand in _LOCKING - {"plan"}

    @property
    def reads_variables(self) -> bool:
        if self.subcommand == "apply":
            return len(self.words) == 1  # a saved plan brings its own
        return self.subcommand in ("plan", "refresh", "import")


@dataclass(frozen=True)
class Run:
    """A recorded command, with its command line read and its folder resolved."""

    command: EngineCommand
    line: CommandLine
    folder: str | None
    """Relative to the home folder, or None if outside it."""

    @property
    def running(self) -> bool:
        return self.command.exit_code is None

    @property
    def succeeded(self) -> bool:
        code = self.command.exit_code
        return code == 0 or (code == 2 and self.line.has("detailed-exitcode"))

    @property
    def by_author(self) -> bool:
        return AUTHOR_MARK in self.command.env
