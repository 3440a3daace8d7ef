"""Telling the failures that no edit can undo, for which the step must be restarted."""

import asyncio
import contextlib
import re
from collections.abc import Iterator

from checker.evidence.commands import CommandLine, Run
from checker.evidence.folder import VARIABLE_FILES, Folder
from checker.evidence.gathering import Evidence, decide
from checker.evidence.reading import current_state
from checker.evidence.state import State
from checker.findings import Concluded, Deferred, Finding
from checker.kinds.calls import students_calls
from checker.kinds.docker import asks_by_id
from checker.verdicts import Message, say
from labs import addresses
from labs.checks import DockerCheck, Leaf, PlanCheck, RanCheck
from labs.matchers import match, mismatches
from labs.templates import Values, names
from sandbox.cloud import Call

_READ_STATE = ("state", "plan", "output")
_NEED_A_CHANGE = {"plan.missing", "plan.totals", "plan.no_drift", "would.no-op", "plan.empty"}
_DELETES = re.compile(r"(?:Delete|Terminate|Release)(\w+?)s?")
_UNWANTED = re.compile(r'"not":(\{"\w+":)?"[^"]*"')
_IDENTIFIES = re.compile(r"(Name|^id|Ids?|Arn|ARN|Url|Identifier)$")


async def dead_end(
    written: Leaf,
    filled: Leaf,
    values: Values,
    finding: Finding,
    evidence: Evidence,
    folder: Folder,
) -> Message | None:
    """Why `finding`, a failure, will stay one. `filled` is `written` with its values put in."""
    said = {message.id for message in finding.messages}
    if said & {"calls.made", "calls.order"}:
        return say("stuck.call")
    if "state.damaged" in said:
        return say("stuck.state")
    if (
        isinstance(filled, DockerCheck)
        and asks_by_id(filled)
        and any(id.startswith("docker.no_") for id in said)
    ):
        return say("stuck.object")
    if filled.kind in _READ_STATE and _state_is_lost(evidence, folder):
        return say("stuck.state")
    # A state that can't be read is no evidence either way.
    with contextlib.suppress(Concluded, Deferred):
        if await _lost_an_object(written, values, evidence, folder):
            return say("stuck.object")
        if applied := _last_change(evidence, folder):
            if applied.line.subcommand == "apply" and _wants_a_failed_apply(filled):
                return say("stuck.succeeded")
            if isinstance(filled, PlanCheck) and await _spent(filled, said, evidence, folder):
                return say("stuck.applied")
    return None


def _state_is_lost(evidence: Evidence, folder: Folder) -> bool:
    """Even a destroy leaves a file behind. A lesson that handles the file may be about its loss."""
    file = folder.state_file
    if evidence.state_is_given or file is None or folder.read(file) or folder.tree.skipped:
        return False
    return any(
        run.succeeded and run.line.subcommand == "apply"
        for run in folder.own_runs
        if run.command.workspace == folder.workspace and not run.line.value("state")
    )


def _last_change(evidence: Evidence, folder: Folder) -> Run | None:
    """The student's latest change of state in this step, unless they have edited since."""
    changes = [run for run in folder.own_runs if run.line.writes_state and run.succeeded]
    if not changes or changes[-1].by_author:
        return None
    command = changes[-1].command
    fresh = command.number > evidence.opening.commands and not folder.history.edited_since(command)
    return changes[-1] if fresh else None


def _wants_a_failed_apply(check: Leaf) -> bool:
    if not isinstance(check, RanCheck) or CommandLine.parse(check.command).subcommand != "apply":
        return False
    return check.error is not None or (
        check.exit_code is not None and bool(match(check.exit_code, 0))
    )


async def _spent(check: PlanCheck, said: set[str], evidence: Evidence, folder: Folder) -> bool:
    """Whether the change that the plan should show has been made."""
    if check.file:
        return False
    if any(id.startswith("drift.") for id in said):
        return True
    if said.isdisjoint(_NEED_A_CHANGE):
        return False
    return await decide(_already_so, check, await current_state(evidence, folder))


def _already_so(check: PlanCheck, state: State) -> bool:
    """If not, the wrong change was applied, and the right one can still be planned."""

    def holds(pattern: str) -> bool:
        there = [each for each in state.instances if addresses.matches(pattern, each.address)]
        word, after = check.changes.get(pattern), check.after.get(pattern, {})
        if word in ("delete", "forget"):
            return not there
        if word in ("create", "import", "move"):
            return bool(there)
        return any(not mismatches(after, each.document.values) for each in there)

    return all(map(holds, [*check.changes, *check.after]))


async def _lost_an_object(check: Leaf, values: Values, evidence: Evidence, folder: Folder) -> bool:
    """Whether the check asks after something that an earlier step made, and no apply remakes."""
    if check.kind not in (*_READ_STATE, "cloud"):
        return False
    used = names(_UNWANTED.sub("", check.model_dump_json(exclude={"message"})))
    wanted = {
        name: text
        for name, text in evidence.opening.values.items()
        if name in used and text and isinstance(text, str) and values[name] == text
    }
    if not wanted or getattr(check, "absent", False) or getattr(check, "error", None):
        return False
    calls = await students_calls(evidence)
    deleted = await asyncio.to_thread(lambda: {name for call in calls for name in _deleted(call)})
    suspects = [
        text for name, text in wanted.items() if text in deleted or name in evidence.identities
    ]
    if not suspects or folder.state_file is None:
        return any(text in deleted for text in suspects)
    variables = [name for name in folder.entries() if name.endswith(VARIABLE_FILES)]
    files = [*folder.configuration.values(), *(folder.read(name) or b"" for name in variables)]
    files += [each.data for path, each in folder.tree.entries.items() if path.endswith(".tfstate")]
    # An ARN or a URL ends in a name. While the files hold that, the same address can come back.
    endings = [f'{re.split("[:/]", text)[-1]}"'.encode() for text in suspects]
    return any(not any(ending in data for data in files) for ending in endings)


def _deleted(call: Call) -> Iterator[str]:
    """`DeleteBucket` deletes its `Bucket`, which `DeleteBucketPolicy` does not."""
    if call.error or not (verb := _DELETES.fullmatch(call.operation)):
        return
    for key, value in call.parameters.items():
        if verb[1].endswith(_IDENTIFIES.sub("", key)):
            yield from map(str, value if isinstance(value, list) else [value])
