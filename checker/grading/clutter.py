"""What students hand in beside their work: their tools' leavings, and state."""

import json
import re

_CLUTTER = re.compile(
    r"__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini|Icon\r|\.git|\.idea|\.vscode|\.venv"
    r"|__pycache__|\.terraform|\.terragrunt-cache|\.terraform\.lock\.hcl|terraform-provider-\w+_v\d.*"
    r"|(terraform|tofu)\.exe|.*:Zone\.Identifier|\.#.*",
    re.DOTALL,
)
_STATE = re.compile(r"\.tfstate(?!.*\.tf$)(\.|/|$)|\.tfplan$", re.IGNORECASE)


def is_clutter(path: str) -> bool:
    """A lock file is among it: the sandbox has its own builds of the providers."""
    return any(map(_CLUTTER.fullmatch, path.split("/")))


def named_as_state(path: str) -> bool:
    return bool(_STATE.search(path))


def holds_state(data: bytes) -> bool:
    """Whether this is a state, plain or encrypted, or a saved plan, which has one inside."""
    if data.startswith(b"PK"):
        return b"tfplan" in data and b"tfstate" in data
    try:
        document = json.loads(data) if data.lstrip().startswith(b"{") else {}
    except (ValueError, RecursionError):
        return False
    keys = {key.casefold() for key in document}  # as Go matches them
    if {"lineage", "serial"} <= keys or {"encrypted_data", "encryption_version"} <= keys:
        return True
    versions = [value for key, value in document.items() if key.casefold() == "version"]
    return (3 in versions and "modules" in keys) or (
        4 in versions and not keys.isdisjoint(("resources", "outputs"))
    )
