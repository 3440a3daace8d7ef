"""One folder of the student's, as the engine would see it."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import BaseModel, ValidationError

from checker.evidence.commands import AUTHOR_MARK, Run
from sandbox.guest.environment import marked
from sandbox.records import History
from sandbox.tree import Entry, Tree

CONFIGURATION = (".tf", ".tf.json", ".tofu", ".tofu.json")
VARIABLE_FILES = (".tfvars", ".tfvars.json")
_REUSED = re.compile(r"TF_VAR_[^=\0]+|(?:AWS|YC)_\w+|TF_WORKSPACE|TF_DATA_DIR")


@dataclass(frozen=True)
class Inputs:
    """What a command was given besides the files."""

    args: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()


class Backend(BaseModel):
    type: str = "local"
    config: dict[str, Any] | None = None


class _Initialised(BaseModel):
    backend: Backend | None = None


@dataclass(frozen=True)
class Folder:
    path: str
    """Relative to the home folder."""
    tree: Tree
    history: History
    runs: tuple[Run, ...]
    """Every recorded command, in any folder, oldest first."""
    engines: tuple[str, ...]

    @property
    def name(self) -> str:
        return shown(self.path)

    def join(self, path: str) -> str:
        return posixpath.join(self.path, path)

    def read(self, path: str) -> bytes | None:
        return self.tree.read(self.join(path))

    def entries(self, path: str = ".") -> list[str]:
        """The names directly inside `path`."""
        parent = self.tree.resolve(self.join(path))
        split = (entry.rpartition("/") for entry in self.tree.entries)
        return sorted(name for above, _, name in split if above == parent)

    def reconfigured(self, files: Mapping[str, bytes], also_without: tuple[str, ...] = ()) -> Tree:
        """With `files` as the only configuration. Other files stay, as a resource may be one."""
        unwanted = (*CONFIGURATION, *VARIABLE_FILES, *also_without)
        dropped = {self.join(name) for name in self.entries() if name.endswith(unwanted)}
        kept = {path: entry for path, entry in self.tree.entries.items() if path not in dropped}
        added = {self.join(name): Entry(kind="file", data=data) for name, data in files.items()}
        return Tree(entries=kept | added)

    @cached_property
    def own_runs(self) -> list[Run]:
        return [run for run in self.runs if run.folder == self.path]

    @cached_property
    def engine(self) -> str:
        """The one that the student last used here."""
        used = [run.command.engine for run in reversed(self.own_runs)]
        return next(name for name in (*used, *self.engines) if name in self.engines)

    @cached_property
    def configuration(self) -> dict[str, bytes]:
        """The files that the engine loads, by name."""
        tofu = self.engine.startswith("opentofu")
        names = [
            name
            for name in self.entries()
            if name.endswith(CONFIGURATION if tofu else CONFIGURATION[:2]) and name[0] != "."
        ]
        shadowed = {re.sub(r"\.tofu(\.json)?$", r".tf\1", n) for n in names if ".tofu" in n}
        files = {name: self.read(name) for name in names if name not in shadowed}
        return {name: data for name, data in files.items() if data is not None}

    @cached_property
    def inputs(self) -> list[Inputs]:
        """The variables to plan with, likeliest first: those of the latest plan or apply here."""
        plans = [run for run in reversed(self.own_runs) if run.line.reads_variables]
        latest = self.own_runs[-1:] or list(self.runs[-1:])
        # A workspace is chosen by the shell as it is now, whichever command lends its variables.
        chosen = {k: v for run in latest for k, v in _env(run).items() if k == "TF_WORKSPACE"}
        candidates = []
        for run in *plans, *latest:
            own = run.line.reads_variables and run.folder == self.path
            options = run.line.options if own else ()
            args = (f"-{n}={v}" for n, v in options if n in ("var", "var-file") and "\0" not in v)
            env = {k: v for k, v in _env(run).items() if k != "TF_WORKSPACE"} | chosen
            candidates.append(Inputs(tuple(args), tuple(sorted(env.items()))))
        distinct = list(dict.fromkeys(candidates))[:3] or [Inputs()]
        return list(dict.fromkeys([*distinct, Inputs((), distinct[0].env)]))

    @property
    def env(self) -> dict[str, str]:
        return dict(self.inputs[0].env)

    @property
    def data_dir(self) -> str:
        return self.env.get("TF_DATA_DIR") or ".terraform"

    @property
    def workspace(self) -> str:
        selected = (self.read(f"{self.data_dir}/environment") or b"").decode(errors="replace")
        return self.env.get("TF_WORKSPACE") or selected.strip() or "default"

    @cached_property
    def backend(self) -> Backend:
        """As `init` recorded it. If that record is damaged, the engine is left to say so."""
        try:
            recorded = self.read(f"{self.data_dir}/terraform.tfstate") or b"{}"
            return _Initialised.model_validate_json(recorded).backend or Backend()
        except ValidationError:
            return Backend(type="unknown")

    @property
    def state_file(self) -> str | None:
        """Relative to the folder. None if a backend keeps the state somewhere else."""
        if self.backend.type not in ("local", ""):
            return None
        settings = self.backend.config or {}
        if self.workspace == "default":
            return str(settings.get("path") or "terraform.tfstate")
        parent = settings.get("workspace_dir") or "terraform.tfstate.d"
        return f"{parent}/{self.workspace}/terraform.tfstate"

    @property
    def locked(self) -> bool:
        """Whether a live engine holds the lock on this folder's state."""
        # The workspace asks the kernel only about files with the usual ending.
        if self.state_file is None or not self.state_file.endswith(".tfstate"):
            return any(run.running and run.line.locks for run in self.own_runs)
        return self.tree.resolve(self.join(self.state_file)) in self.history.locked


def shown(path: str) -> str:
    """A path under the home folder, as the student's prompt shows it."""
    return f"~/{path}".rstrip("/")


def _env(run: Run) -> dict[str, str]:
    """Without the names that carry the probe's mark, which the student's values would remove."""
    ours = {AUTHOR_MARK, *marked("")}
    usable = {k: v for k, v in run.command.env.items() if _REUSED.fullmatch(k) and "\0" not in v}
    return {name: value for name, value in usable.items() if name not in ours}
