"""Install locked conda-forge packages: `python -m sandbox.toolchain.conda LOCK TARGET [PREFIX]`.

A lock has one `subdir/file sha256` line for each package. PREFIX is where TARGET will be mounted.
This module needs only py-rattler, because the package's build uses it too.
"""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

import rattler

CHANNEL = "conda-forge"
SUBDIR = "linux-64"


def install(lock: str, target: str, prefix: str | None = None) -> None:
    records = [_record(*line.split()) for line in Path(lock).read_text().splitlines()]
    folder = Path(target).absolute()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f"{folder.name}.") as cache:
        asyncio.run(
            rattler.install(
                records,
                folder,
                cache_dir=Path(cache),
                platform=rattler.Subdir(SUBDIR),
                execute_link_scripts=False,
                show_progress=False,
                alternative_target_prefix=prefix,
            )
        )


def _record(location: str, sha256: str) -> rattler.RepoDataRecord:
    subdir, file_name = location.split("/")
    name, version, build = re.sub(r"\.(conda|tar\.bz2)$", "", file_name).rsplit("-", 2)
    package = rattler.PackageRecord(
        name, version, rattler.BuildString(build), 0, subdir, sha256=bytes.fromhex(sha256)
    )
    channel = rattler.Channel(CHANNEL).base_url
    return rattler.RepoDataRecord(package, file_name, f"{channel.rstrip('/')}/{location}", channel)


if __name__ == "__main__":
    install(*sys.argv[1:])
    os._exit(0)  # py-rattler's threads can crash an orderly shutdown after a good install
