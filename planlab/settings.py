"""Every setting, each of which is also the variable PLANLAB_<NAME>."""

import difflib
import os
from pathlib import Path
from typing import Any

from pydantic import DirectoryPath, Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from planlab.console import BadUsage, note
from sandbox.options import FleetOptions
from web.options import ServerOptions


class Settings(BaseSettings, FleetOptions, ServerOptions):
    model_config = SettingsConfigDict(env_prefix="PLANLAB_", env_ignore_empty=True)

    labs: DirectoryPath | None = Field(
        None, description="A folder of lessons to offer beside the bundled ones."
    )

    @field_validator("added", "cache", "data", "labs", mode="before")
    @classmethod
    def _expand_home(cls, path: Path | str | None) -> str | None:
        """No shell does so for `--labs=~/labs`, or for a variable in a unit file."""
        return None if path is None else os.path.expanduser(path)

    @property
    def lesson_folders(self) -> list[Path]:
        return [self.labs] if self.labs else []

    @property
    def added_providers(self) -> set[str]:
        from sandbox.toolchain.added import Added

        return Added.read(self.added).names if self.added else set()


def read_settings(**options: Any) -> Settings:
    """The environment's settings, under those `options` of the command line that were given."""
    _note_misspellings()
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**given)
    except ValidationError as invalid:
        lines = []
        for error in invalid.errors():
            name = str(error["loc"][0])
            source = f"--{name}" if name in given else f"PLANLAB_{name.upper()}"
            cause = error["msg"].removeprefix("Value error, ").rstrip(".")
            lines.append(f"{source} cannot be '{error['input']}'. {cause}.")
        raise BadUsage("\n".join(lines)) from None


def _note_misspellings() -> None:
    known = [name.upper() for name in Settings.model_fields]
    for variable in sorted(map(str.upper, os.environ)):
        prefix, _, name = variable.partition("_")
        if prefix == "PLANLAB" and name not in known:
            for meant in difflib.get_close_matches(name, known, n=1, cutoff=0.8):
                note(f"{variable} is not a setting. Did you mean PLANLAB_{meant}?")
