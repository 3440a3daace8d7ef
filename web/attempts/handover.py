"""Where a passed step's work ends, for a student who was on to the next before it was checked.

The step was not yet passed at its last failure. Of what came after, the next step gets what follows
the last thing that this one can have needed.
"""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from checker.evidence.commands import CommandLine
from checker.evidence.folder import CONFIGURATION, VARIABLE_FILES
from checker.steps import Opening
from labs import checks
from labs.model import Step
from sandbox.cloud import Call, Cloud
from sandbox.records import EngineCommand
from web.attempts.recorder import Sight

_ONLY_LOOK = {"plan", "show", "output", "validate", "console", "graph", "version", "state"}
_ON_TEXT = checks.RanCheck | checks.QuizCheck | checks.ConfigCheck
_OFF_CLOUD = (
    _ON_TEXT | checks.FileCheck | checks.CallsCheck | checks.FmtCheck | checks.ValidateCheck
)


async def handover(
    cloud: Cloud, steps: Sequence[Step], failed: Opening, sights: Sequence[Sight]
) -> Opening:
    """`steps` begin with the passed one. `sights` are those taken since it last `failed`."""
    last = max(sights, key=lambda sight: (sight.commands, sight.calls))
    needed = [
        command.number
        for command in last.history.commands
        if command.number > failed.commands
        and (last.history.edited_since(command) or _needs(steps[0], command))
    ]
    commands, calls = max(needed, default=failed.commands), failed.calls
    if needed:
        # The logs don't say which command made a call, so those made by then are its own.
        calls = min(sight.calls for sight in sights if sight.commands >= commands)
    if calls < last.calls:
        later = [call for call in await cloud.calls(calls) if call.number <= last.calls]
        calls = max((call.number for call in later if _keeps(steps, call)), default=calls)
    return Opening(commands=commands, calls=calls)


def _needs(step: Step, command: EngineCommand) -> bool:
    line = CommandLine.of(command)
    changes = line.subcommand not in _ONLY_LOOK or line.writes_state or line.has("out")
    return any(
        CommandLine.parse(check.command).subcommand == line.subcommand
        if isinstance(check, checks.RanCheck)
        else changes and not _reads_text(check)
        for check in checks.leaves(step.checks)
    )


def _reads_text(check: checks.BaseCheck) -> bool:
    if isinstance(check, checks.FileCheck):
        return check.path.endswith(CONFIGURATION + VARIABLE_FILES)
    return isinstance(check, _ON_TEXT)


def _keeps(steps: Sequence[Step], call: Call) -> bool:
    """A call that a later step forbids stays here too: it may have come before the pass."""
    own, later = list(checks.leaves(steps[0].checks)), checks.leaves(_checks_of(steps[1:]))
    patterns = [p for check in own if isinstance(check, checks.CallsCheck) for p in check.made]
    patterns += [
        p for check in later if isinstance(check, checks.CallsCheck) for p in check.not_made
    ]
    name = f"{call.service}.{call.operation}"
    return any(fnmatchcase(name, pattern.call) for pattern in patterns) or (
        call.writes and not all(isinstance(check, _OFF_CLOUD) for check in own)
    )


def _checks_of(steps: Sequence[Step]) -> Sequence[checks.Check]:
    """Those of the first step that has any."""
    return next((step.checks for step in steps if step.checks), ())
