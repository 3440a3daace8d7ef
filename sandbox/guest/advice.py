"""Why `init` failed, where the cause is that a sandbox is offline, and what to do instead."""

import re
from pathlib import Path

from sandbox.guest.layout import MIRROR, PLATFORM

_MODULES = Path("/opt/modules")
_FOREIGN_LOCK = re.compile(
    r"match any of the checksums|locked (provider|version)|previously-selected version"
)


def advise(errors: str) -> str:
    """A note for the student, or nothing if the engine's own words are enough."""
    text = " ".join(errors.split())
    if "does not match configured version constraint" in text:
        return ""  # the engine names -upgrade, which is right
    if _FOREIGN_LOCK.search(text):
        return (
            ".terraform.lock.hcl pins a provider build that this sandbox does not have: it was"
            " probably written on another machine, or for another version. Delete it and run"
            " init again."
        )
    if re.search(r"Failed to (query available|resolve) provider packages", text):
        return f"This sandbox has no internet. Use one of its providers: {_providers()}."
    if re.search(r"Error accessing remote module registry|Failed to download module", text):
        offered = ", ".join(f'"{path}"' for path in sorted(_MODULES.glob("*")))
        return (
            "This sandbox has no internet, so it cannot fetch a module from a registry or a"
            ' repository. Put the module in a folder here and use `source = "./folder"`'
            + (f", or use one of these sources: {offered}." if offered else ".")
        )
    return ""


def _providers() -> str:
    versions = (path.parent.parts[-3:] for path in Path(MIRROR).glob(f"*/*/*/*/{PLATFORM}"))
    return ", ".join(sorted({f"{owner}/{name} {version}" for owner, name, version in versions}))
