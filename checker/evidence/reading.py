"""Fetches a folder's state and its configuration."""

import asyncio
import json
from collections.abc import Callable
from typing import TypeVar

from pydantic import ValidationError

from checker.evidence import hcl
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence
from checker.evidence.state import EMPTY, State
from checker.findings import Concluded, our_fault
from checker.slips import engine_failure, no_configuration
from checker.verdicts import say
from checker.worker import TooSlow, bounded

T = TypeVar("T")

PARSE_SECONDS = 20


async def state_data(evidence: Evidence, folder: Folder) -> bytes:
    """The state as JSON, or nothing. A plain local file costs no run of the engine."""

    async def gather() -> bytes:
        if folder.state_file is not None:
            require_captured(folder, folder.state_file)
            data = folder.read(folder.state_file) or b""
            if b'"encryption_version"' not in data:
                return data
        pull = "state", "pull", "-no-color"
        pulled = await evidence.engine(folder, pull)
        if pulled.exit_code and folder.state_file is None:
            # The files may be mid-edit, and the backend is all that is needed of them.
            settings = {k: v for k, v in (folder.backend.config or {}).items() if v is not None}
            alone = json.dumps({"terraform": {"backend": {folder.backend.type: settings}}})
            tree = folder.reconfigured({"main.tf.json": alone.encode()})
            again = await evidence.engine(folder, pull, tree=tree)
            pulled = pulled if again.exit_code else again
        if pulled.exit_code:
            raise Concluded("fail", say("state.unreachable"), *engine_failure(folder, pulled))
        return pulled.stdout

    return await evidence.once(("state data", folder.path), gather)


async def current_state(evidence: Evidence, folder: Folder) -> State:
    async def gather() -> State:
        data = await state_data(evidence, folder)
        try:
            state = await asyncio.to_thread(State.model_validate_json, data) if data else EMPTY
        except ValidationError:
            damaged = say("state.damaged", file=folder.state_file or "terraform.tfstate")
            raise Concluded("fail", damaged) from None
        evidence.documents.append(state.documents)
        return state

    return await evidence.once(("state", folder.path), gather)


def require_engine_wrote_state(evidence: Evidence, folder: Folder) -> None:
    """Refuse a local state that no recorded command can have made."""
    complete = not folder.runs or folder.runs[0].command.number == 1
    written = evidence.state_is_given or any(run.line.writes_state for run in folder.runs)
    if complete and folder.state_file is not None and not written:
        raise Concluded("fail", say("state.by_hand", file=folder.state_file))


def require_captured(folder: Folder, path: str) -> None:
    if folder.tree.resolve(folder.join(path)) in folder.tree.skipped:
        raise Concluded("fail", say("limit.file", file=path))


def require_configuration(folder: Folder) -> None:
    """The engine approves of a folder with no files, which would pass a step with no work."""
    if not folder.configuration:
        raise Concluded("fail", *no_configuration(folder))


async def parsed(function: Callable[[dict[str, bytes]], T], files: dict[str, bytes]) -> T:
    """Apply one of `hcl`'s readers within the limits of size and time."""
    try:
        if sum(map(len, files.values())) <= hcl.MAX_SOURCE:
            return await bounded(PARSE_SECONDS, function, files)
    except TooSlow:
        pass
    raise Concluded("fail", say("limit.configuration", kibibytes=hcl.MAX_SOURCE // 1024))


async def configuration(evidence: Evidence, folder: Folder) -> hcl.Body:
    async def gather() -> hcl.Body:
        require_configuration(folder)
        try:
            return await parsed(hcl.configuration, folder.configuration)
        except hcl.Unreadable as error:
            file, line = error.args
        if file.endswith(".json"):
            raise Concluded("fail", say("config.bad_json", file=file, line=max(line, 1)))
        # The engine has the last word on syntax, and explains it better.
        judged = await evidence.engine(folder, ["fmt", "-check", "-no-color", f"./{file}"])
        if judged.stderr:
            raise Concluded("fail", say("config.syntax"), *engine_failure(folder, judged))
        if not line:
            raise Concluded("fail", say("limit.nesting", file=file))
        raise our_fault("error.parser", file=file, line=line)

    return await evidence.once(("configuration", folder.path), gather)
