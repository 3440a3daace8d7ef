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
_GAP = rb"(?:\s|/\*[^\n]{0,200}?\*/)*+"
_DECLARED = re.compile(
    rb'\b(?:(?:resource|data|ephemeral|list|action)\b%b"?' % _GAP
    + rb"|to\s*+=\s*+(?:module\.[^.\s]++\.)*+)(aws[\w-]*)"
)
_DECLARED_IN_JSON = re.compile(rb'\b(aws_[\w-]*+)(?:"\s*+:\s*+[{\[]|\.)')
_ESCAPED_LETTER = re.compile(rb"\\(?:u|U0000)00(?:3[0-9]|5[fF]|6[1-9a-fA-F]|7[0-9aA])")


class _Doubt(Exception):
    pass


def types_in_use(
    engine: int, born: int, directory: str, env: Mapping[str, str], known: Collection[bytes]
) -> set[bytes] | None:
    """Every known name in what process `engine` reads, or None if that cannot be told for sure.

    `born` is the clock tick in which it started.
    """
    args = os.fsdecode(Path(f"/proc/{engine}/cmdline").read_bytes()).split("\0")[1:]
    boot = time.time() - time.clock_gettime(time.CLOCK_BOOTTIME)
    started = boot + (born + 1) / os.sysconf("SC_CLK_TCK")
    return Survey(Path(directory), args, env, started, known).types()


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
            yield from self._named(arg)
        states = list(self._states())
        for state in states:
            # While another command rewrites the state, its backup holds what this one has read.
            for path in filter(Path.is_file, (state, Path(f"{state}.backup"))):
                yield from self._state_or_plan(path)
        # Taking a lock changes a folder too, but the engine reads the configuration after that.
        homes = {self._root, *(state.parent for state in states)}
        locks = (lock for home in homes for lock in home.glob(".*.lock.info"))
        read = max([self._started, *(lock.stat().st_ctime for lock in locks)])
        for folder in self._modules():
            for path in folder.iterdir():
                if path.name.endswith(_CONFIGURATION + _TESTS) and not path.name.startswith("."):
                    yield self._configuration(path)
            if folder.stat().st_ctime > read:  # a file that the engine has read may be gone
                raise _Doubt

    def _named(self, arg: str) -> Iterator[bytes]:
        """An argument may name a state or a saved plan. Of a pipe, nothing can be known."""
        if arg.lstrip("-").startswith("test-directory"):
            raise _Doubt
        for name in {arg, arg.partition("=")[2]} - {os.devnull}:
            path = self._root / name
            if name.startswith(("/dev/", "/proc/")):
                raise _Doubt
            if os.path.exists(path) and not path.is_dir():
                yield from self._state_or_plan(path)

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
        if path.stat().st_ctime > self._started or _ESCAPED_LETTER.search(text):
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
        content = path.read_bytes()
        # The engine may have read what the file held before. A lock makes an empty state.
        if content and path.stat().st_ctime > self._started:
            raise _Doubt
        return content

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise _Doubt
