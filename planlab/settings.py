"""Every setting, each of which is also the variable PLANLAB_<NAME>."""

from pathlib import Path
from typing import Any

from pydantic import DirectoryPath, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from planlab.console import BadUsage
from sandbox.options import FleetOptions
from web.options import ServerOptions


class Settings(BaseSettings, FleetOptions, ServerOptions):
    model_config = SettingsConfigDict(env_prefix="PLANLAB_", env_ignore_empty=True)

    labs: DirectoryPath | None = Field(
        None, description="A folder of lessons to offer beside the bundled ones."
    )

    @property
    def lesson_folders(self) -> list[Path]:
        return [self.labs] if self.labs else []

    @property
    def added_providers(self) -> set[str]:
        from sandbox.toolchain.added import Added

        return Added.read(self.added).names if self.added else set()


def read_settings(**options: Any) -> Settings:
    """The environment's settings, under those `options` of the command line that were given."""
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
