"""Typed values that come out of a sandbox. All are parsed as untrusted input."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Completed(Record):
    """A program that has ended."""

    exit_code: int
    stdout: bytes
    stderr: bytes
    timed_out: bool = False
    truncated: bool = False


class Output(Record):
    """The next piece of a program's output."""

    start: int
    """The offset of `data`. Later than the one asked for if older output has been dropped."""
    data: bytes
    """Empty only once the output has ended."""

    @property
    def end(self) -> int:
        return self.start + len(self.data)


class Shell(Record):
    """A running terminal. `stty` can give it any size."""

    name: str = Field(max_length=100)
    columns: int
    rows: int


class EngineCommand(Record):
    """One run of Terraform or OpenTofu in the workspace, from a shell or a script."""

    number: int
    engine: str
    """Such as `terraform 1.9`."""
    args: tuple[str, ...]
    """As typed, without the program's name."""
    subcommand: str
    """The first argument that is not an option, or the empty string."""
    directory: str
    """Absolute, with `-chdir` applied."""
    env: dict[str, str]
    """`TF_VAR_*`, `TF_CLI_ARGS*`, `TF_WORKSPACE`, `TF_DATA_DIR`, `AWS_*` and `YC_*`."""
    workspace: str
    configuration: dict[str, str]
    """`History.configuration` as it was at the start, for the folders that the command reads."""
    exit_code: int | None
    """None while the command runs."""
    errors: str
    """The diagnostics of a command that failed, without colour."""
    started_at: float
    """Seconds since 1970, on the clock of `Call.at`."""
    ended_at: float | None


class History(Record):
    """What the engine has done in the workspace, and is doing now."""

    commands: tuple[EngineCommand, ...]
    """Oldest first, numbered from 1. The latest 500 are kept."""
    configuration: dict[str, str]
    """For each folder, a digest of its configuration and variable files."""
    locked: tuple[str, ...]
    """State files, relative to the home folder, on which a live process holds the lock."""

    def edited_since(self, command: EngineCommand) -> bool:
        read = command.configuration.items()
        return any(self.configuration.get(folder, "") != digest for folder, digest in read)


class Event(Record):
    number: int
    kind: Literal["command-started", "command-ended", "files-changed"]
