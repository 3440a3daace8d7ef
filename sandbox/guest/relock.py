"""Carries lock files, and the saved plans that hold them, over to this sandbox's mirror.

The same provider has another hash behind another launcher, or with none.
"""

import functools
import io
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sandbox.guest.layout import MAX_FILE, MIRROR_HASHES, PLATFORM

Entries = Mapping[str, Mapping[str, Any]]

_LOCK = ".terraform.lock.hcl"
_FROM_A_MIRROR = re.compile(
    rb'^provider "([\w./-]+)" \{\s+version += "([\w.+-]+)"\s+(?:constraints += "[^"\n]*"\s+)?'
    rb'hashes = \[\s+"(h1:[\w+/]{43}=)",\s+\]',
    re.MULTILINE,
)
"""A registry gives many hashes. Such a file fails here, as it did where it was saved."""
_HASH = re.compile(rb"h1:[\w+/]{43}=")


def relocked(entries: Entries) -> Entries:
    """`entries`, with this mirror's hash in the place of each that another mirror gave."""
    changes = _changes(entries)
    if not changes:
        return entries

    def change(lock: bytes) -> bytes:
        return _HASH.sub(lambda found: changes.get(found[0], found[0]), lock)

    carried = dict(entries)
    for path, entry in entries.items():
        if entry["kind"] == "file" and path.rpartition("/")[2] == _LOCK:
            carried[path] = {**entry, "data": change(entry["data"])}
        elif members := _saved_plan(entry["data"]):
            plan = io.BytesIO()
            with zipfile.ZipFile(plan, "w") as archive:
                for member, data in members:
                    archive.writestr(member, change(data) if member.filename == _LOCK else data)
            carried[path] = {**entry, "data": plan.getvalue()}
    return carried


def _changes(entries: Entries) -> dict[bytes, bytes]:
    """A hash is known to be a mirror's where `init` has installed the provider beside it."""
    changes = {}
    for path in (path for path in entries if path.rpartition("/")[2] == _LOCK):
        for source, version, old in _FROM_A_MIRROR.findall(entries[path]["data"]):
            address = f"{source.decode()}/{version.decode()}"
            installed = f"{path.removesuffix(_LOCK)}.terraform/providers/{address}/{PLATFORM}"
            if installed in entries and (new := _hashes().get(address, "").encode() or old) != old:
                changes[old] = new
    return changes


def _saved_plan(content: bytes) -> list[tuple[zipfile.ZipInfo, bytes]]:
    """Its members, or none if it is anything else."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if {_LOCK, "tfplan"} <= set(archive.namelist()) and size <= 4 * MAX_FILE:
                return [(member, archive.read(member)) for member in members]
    except Exception:  # zipfile has many ways to refuse a damaged file
        return []
    return []


@functools.cache
def _hashes() -> dict[str, str]:
    return dict(json.loads(Path(MIRROR_HASHES).read_bytes()))
