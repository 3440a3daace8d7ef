"""Collects the sensitive values that a failure's message might otherwise repeat."""

import asyncio
import contextlib
from collections.abc import Mapping

from pydantic import JsonValue

from checker.evidence import hcl
from checker.evidence.folder import VARIABLE_FILES, Folder
from checker.evidence.gathering import Evidence
from checker.evidence.reading import current_state, parsed
from checker.findings import Concluded, Deferred
from checker.masking import strings


async def secrets(evidence: Evidence) -> set[str]:
    """From the states and plans at hand, and from the variables that are declared sensitive."""
    found: set[str] = set()
    evidence.may_probe = False
    for folder in evidence.folders.values():
        with contextlib.suppress(Concluded, Deferred):
            await current_state(evidence, folder)
        with contextlib.suppress(Concluded):
            found |= await _of_variables(folder)

    def of_documents() -> set[str]:
        documents = (document for source in evidence.documents for document in source())
        return {secret for document in documents for secret in document.secrets()}

    return found | await asyncio.to_thread(of_documents)


async def _of_variables(folder: Folder) -> set[str]:
    files = {name: data for name, data in folder.configuration.items() if b"sensitive" in data}
    if not files:
        return set()
    options = [option for run in folder.own_runs for option in run.line.options]
    given = [name for name in folder.entries() if name.endswith(VARIABLE_FILES)]
    given += [value for name, value in options if name == "var-file"]
    files |= {name: folder.read(name) or b"" for name in given if name not in files}
    declared = await parsed(_sensitive_variables, files)
    typed = [value.partition("=")[::2] for name, value in options if name == "var"]
    typed += [
        (name.removeprefix("TF_VAR_"), value)
        for run in folder.runs
        for name, value in run.command.env.items()
    ]
    values = {value for name, value in typed if name in declared and value}
    return values.union(*declared.values())


def _sensitive_variables(files: Mapping[str, bytes]) -> dict[str, set[str]]:
    """Each one's name, with every value that a file gives it."""
    declared: dict[str, set[str]] = {}
    assigned: list[tuple[str, JsonValue]] = []
    for name, data in files.items():
        with contextlib.suppress(hcl.Unreadable):
            assigned += hcl.parse(name, data).items()
            variables = hcl.configuration({name: data}).get("variable")
            for variable, body in variables.items() if isinstance(variables, dict) else ():
                if isinstance(body, dict) and body.get("sensitive") in (True, "true"):
                    declared[variable] = set(strings(body.get("default")))
    for variable, value in assigned:
        if variable in declared:
            declared[variable].update(strings(value))
    return declared
