"""Which of a provider's types an engine command could meet. Too many is slow; too few is wrong."""

import io
import json
import os
import re
import shlex
import time
import zipfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

_UNDERSTOOD = {"apply", "console", "destroy", "graph", "import", "output", "plan", "refresh"}
_UNDERSTOOD |= {"show", "state", "taint", "untaint", "validate"}
_CONFIGURATION = (".tf", ".tofu", ".tf.json", ".tofu.json", ".tfquery.hcl", ".tfquery.json")
_TESTS = (".tftest.hcl", ".tftest.json", ".tofutest.hcl", ".tofutest.json")
_MAX_BYTES = 64 << 20

_WORD = re.compile(rb"aws_[a-z0-9_]+")
_DECLARED = re.compile(rb'\b(?:resource|data|ephemeral|list|action)\s+"?(aws[^"\s]*)')
_DECLARED_IN_JSON = re.compile(rb'"(aws_[^"]*)"\s*:\s*[{\[]')
_ESCAPED_LETTER = re.compile(rb"\\(?:u|U0000)00(?:3[0-9]|5[fF]|6[1-9a-fA-F]|7[0-9aA])")


class _Doubt(Exception):
    pass


def types_in_use(
    engine: int, directory: str, env: Mapping[str, str], known: Collection[bytes]
) -> set[bytes] | None:
    """Every known name in what process `engine` reads, or None if that cannot be told for sure."""
    try:
        args = os.fsdecode(Path(f"/proc/{engine}/cmdline").read_bytes()).split("\0")[1:]
        return Survey(Path(directory), args, env, _started(engine), known).types()
    except OSError:
        return None


class Survey:
    def __init__(
        self,
        root: Path,
        args: list[str],
        env: Mapping[str, str],
        started: float,
        known: Collection[bytes],
    ) -> None:
        self._root, self._args, self._env = root, args, env
        self._started, self._known = started, known
        self._data = root / env.get("TF_DATA_DIR", ".terraform")
        self._room = _MAX_BYTES

    def types(self) -> set[bytes] | None:
        try:
            words = {word for text in self._texts() for word in _WORD.findall(text)}
        except Exception:  # a doubt, or a file that is not what its name says
            return None
        return {word for word in words if word in self._known}

    def _texts(self) -> Iterator[bytes]:
        if next((arg for arg in self._args if not arg.startswith("-")), "") not in _UNDERSTOOD:
            raise _Doubt
        extra = (value for name, value in self._env.items() if name.startswith("TF_CLI_ARGS"))
        for arg in (*self._args, *(word for value in extra for word in shlex.split(value))):
            yield os.fsencode(arg)
            for name in {arg, arg.partition("=")[2]}:
                if os.path.isfile(self._root / name):
                    yield from self._state_or_plan(self._root / name)
        for path in self._states():
            if path.is_file():
                yield from self._state_or_plan(path)
        for folder in self._modules():
            for path in folder.iterdir():
                if path.name.endswith(_CONFIGURATION + _TESTS) and not path.name.startswith("."):
                    yield self._configuration(path)

    def _modules(self) -> set[Path]:
        manifest = self._data / "modules/modules.json"
        listed = json.loads(self._read(manifest))["Modules"] if manifest.exists() else []
        folders = {self._root, self._root / "tests", *(self._root / m["Dir"] for m in listed)}
        return {folder for folder in folders if folder.is_dir()}

    def _states(self) -> Iterator[Path]:
        """State that is not in a file here may hold any type."""
        pointer = self._data / "terraform.tfstate"
        backend = json.loads(self._read(pointer)).get("backend") if pointer.exists() else None
        if backend and backend["type"] != "local":
            raise _Doubt
        chosen = backend["config"] if backend else {}
        yield self._root / (chosen.get("path") or "terraform.tfstate")
        workspaces = self._root / (chosen.get("workspace_dir") or "terraform.tfstate.d")
        yield from workspaces.glob("*/terraform.tfstate")

    def _configuration(self, path: Path) -> bytes:
        text = self._read(path)
        # The engine may have read what the file held before.
        if path.stat().st_mtime > self._started or _ESCAPED_LETTER.search(text):
            raise _Doubt
        # For a type that does not exist, the engine suggests one from the whole list.
        declared = (_DECLARED_IN_JSON if path.suffix == ".json" else _DECLARED).findall(text)
        if any(name not in self._known for name in declared):
            raise _Doubt
        return text

    def _state_or_plan(self, path: Path) -> Iterator[bytes]:
        content = self._read(path)
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as plan:
                self._spend(sum(member.file_size for member in plan.infolist()))
                yield from map(plan.read, plan.infolist())
        elif b'"encrypted_data"' in content or _ESCAPED_LETTER.search(content):
            raise _Doubt
        else:
            yield content

    def _read(self, path: Path) -> bytes:
        if not path.is_file():
            raise _Doubt
        self._spend(path.stat().st_size)
        return path.read_bytes()

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise _Doubt


def _started(pid: int) -> float:
    """By the wall clock, rounded up to the tick in which the kernel counts it."""
    ticks = int(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[19]) + 1
    return time.time() - time.clock_gettime(time.CLOCK_BOOTTIME) + ticks / os.sysconf("SC_CLK_TCK")
