"""`ran`: the engine commands that the student has run since the step opened."""

import posixpath
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from pydantic import JsonValue

from checker.comparing import difference
from checker.evidence.commands import CommandLine, Run
from checker.evidence.diagnostics import diagnostics, own_words
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.findings import Finding, failed, passed
from checker.slips import explain, wrong_folder
from checker.verdicts import Message, say
from labs.checks import RanCheck
from labs.matchers import is_matcher, match
from labs.templates import as_text
from sandbox.tree import Tree

_MODES = ("destroy", "refresh-only")
"""Options that make another command of `plan` or `apply`."""


async def judge(check: RanCheck, evidence: Evidence, folder: Folder) -> Finding:
    since = evidence.opening.commands
    runs = [run for run in folder.runs if run.command.number > since and not run.by_author]
    return await decide(verdict, check, runs, replace(folder, tree=Tree(), runs=()))


def verdict(check: RanCheck, runs: Sequence[Run], folder: Folder) -> Finding:
    wanted, command = CommandLine.parse(check.command), shlex.join(check.command)
    alike = [run for run in runs if _covers(wanted, run.line)]
    here = [r for r in alike if r.folder == folder.path or wanted.subcommand in ("version", "help")]
    faults = [_faults(check, command, run, folder) for run in here]
    if not all(faults):
        return passed(say("ran.holds", command=command))
    if faults:
        return failed(*faults[-1], minor=True)
    messages = [say("ran.not_yet", command=command)]
    if alike:
        messages.append(wrong_folder(alike[-1], folder))
    elif any(run.command.subcommand == check.command[0] for run in runs):
        messages.append(say("slip.arguments", command=check.command[0]))
    return failed(*messages, minor=True)


def error_faults(expected: JsonValue, errors: str) -> list[Message]:
    """What `errors` should have said, and what it did say."""
    operand = next(iter(expected.values())) if is_matcher(expected) else expected
    plain = is_matcher(expected) and list(expected) in (["contains"], ["matches"])
    wanted = as_text(operand if plain else expected)
    return [say("engine.expected", expected=wanted), *explain(diagnostics(errors))]


def _faults(check: RanCheck, command: str, run: Run, folder: Folder) -> list[Message]:
    code, errors = run.command.exit_code, run.command.errors
    if code is None:
        return [say("ran.running", command=command)]
    edited = folder.history.edited_since(run.command)
    # A plan that generates configuration is itself an edit.
    if run.line.subcommand == "plan" and edited and not run.line.has("generate-config-out"):
        return [say("ran.edited", command=command)]
    if check.error is not None:
        if run.succeeded:
            return [say("ran.succeeded", command=command)]
        if match(check.error, own_words(errors)):
            return [say("ran.other_error", command=command), *error_faults(check.error, errors)]
    wrong = difference("exit_code", check.exit_code, code)
    unasked = check.error is None and (check.exit_code is None or wrong)
    if not run.succeeded and unasked:
        return [say("ran.failed", command=command), *explain(diagnostics(errors))]
    if not wrong:
        return []
    undetailed = run.line.subcommand == "plan" and not run.line.has("detailed-exitcode")
    hint = [say("slip.detailed_exitcode")] if undetailed and not match(check.exit_code, 2) else []
    return [say("ran.differs", command=command), *wrong, *hint]


def _covers(wanted: CommandLine, line: CommandLine) -> bool:
    """The student may add arguments, but not one that changes the mode."""
    return (
        wanted.subcommand == line.subcommand
        and all(wanted.has(mode) == line.has(mode) for mode in _MODES)
        and all(any(_same(word, typed) for typed in line.words) for word in wanted.words)
        and all(_has_option(line, name, value) for name, value in wanted.options)
    )


def _has_option(line: CommandLine, name: str, value: str) -> bool:
    if value == "true":
        return line.has(name)
    return any(name == other and _same(value, typed) for other, typed in line.options)


def _same(pattern: str, typed: str) -> bool:
    """Only `*` is special, since an address has brackets. `./tfplan` is `tfplan`."""
    # An author who writes `a.b["key"]` unquoted loses the quotes, as in a shell.
    pattern, typed = pattern.replace('"', ""), typed.replace('"', "")
    escaped = re.sub(r"[\[?]", r"[\g<0>]", posixpath.normpath(pattern))
    return fnmatchcase(posixpath.normpath(typed), escaped)
