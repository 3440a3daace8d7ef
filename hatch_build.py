"""The build hook that puts the page into a wheel or an editable install."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # By its path, as the project is not importable while it is being built.
        runpy.run_path(str(Path(self.root, "web/frontend/bundle.py")))["build"]()
