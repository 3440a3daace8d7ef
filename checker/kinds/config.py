"""`config`: the parsed configuration."""

from pydantic import JsonValue

from checker.comparing import differences
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.evidence.reading import configuration
from checker.findings import Finding, failed, passed
from checker.masking import Document
from checker.verdicts import Message, say
from labs.checks import ConfigCheck
from labs.matchers import search


async def judge(check: ConfigCheck, evidence: Evidence, folder: Folder) -> Finding:
    return await decide(verdict, check, Document(await configuration(evidence, folder)))


def verdict(check: ConfigCheck, document: Document) -> Finding:
    if wrong := differences(check.expect, document):
        return failed(say("config.differs"), *wrong, *_declared_twice(document.values))
    return passed(say("config.holds"))


def _declared_twice(document: JsonValue) -> list[Message]:
    """A repeated block reads as a list, in which no query by name finds anything."""
    groups = {kind: search(kind, document) for kind in ("variable", "output", "module")}
    for kind in "resource", "data":
        types = search(kind, document)
        groups |= {f"{kind}.{t}": n for t, n in types.items()} if isinstance(types, dict) else {}
    return [
        say("slip.twice", address=f"{kind}.{name}".removeprefix("resource."))
        for kind, blocks in groups.items()
        if isinstance(blocks, dict)
        for name, block in blocks.items()
        if isinstance(block, list)
    ][:1]
