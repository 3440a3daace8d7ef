"""`docker`: what the student's own daemon says of a container, an image, a network or a volume."""

import re
from functools import partial
from typing import Any

from checker.comparing import differences, recall
from checker.evidence.folder import Folder
from checker.evidence.gathering import Evidence, decide
from checker.findings import Finding, failed, our_fault, passed
from checker.masking import Document
from checker.slips import not_applied
from checker.verdicts import say
from labs.checks import DockerCheck
from sandbox.docker_cloud import DockerCloud

_ID = re.compile(r"[0-9a-f]{64}")
_SHOWN = 12
"""As much of an id as `docker ps` shows."""


async def judge(check: DockerCheck, evidence: Evidence, folder: Folder) -> Finding:
    if not isinstance(cloud := evidence.sandbox.cloud, DockerCloud):
        raise our_fault("error.no_docker")
    found = await evidence.once(("docker", *check.subject), partial(cloud.inspect, *check.subject))
    finding = await decide(verdict, check, found)
    if finding.verdict == "fail" and folder.configuration and not asks_by_id(check):
        return finding.adding(not_applied(folder, evidence.opening))
    return finding


def verdict(check: DockerCheck, found: dict[str, Any] | None) -> Finding:
    kind, name = check.subject
    name = name[:_SHOWN] if asks_by_id(check) else name
    if found is None:
        missing = say(f"docker.no_{kind}", name=name)
        return passed(missing) if check.absent else failed(missing)
    if check.absent:
        return failed(say("docker.present", name=name))
    document = Document(found, frozenset())
    remembered, unknown = recall(check.remember, document)
    if wrong := differences(check.expect, document) or unknown:
        return failed(say("docker.differs", name=name), *wrong)
    return passed(say("docker.holds", name=name), remembered)


def asks_by_id(check: DockerCheck) -> bool:
    """A name can be given again, but an id never comes back."""
    return bool(_ID.fullmatch(check.subject[1]))
