"""Takes out of output and state only what differs between two runs of the same thing."""

import json
import re

_PROGRESS = re.compile(
    r"\S+: (Refreshing state|Reading|Read complete|Preparing import|Import|Creat|Modif|Destr)"
)
_WAITING = re.compile(r"\S+: Still \w+\.\.\. ")
_STOPPING = "Stopping operation..."
"""Printed by another goroutine than the rest of the answer to an interrupt, so in any order."""
_DURATION = re.compile(r"(?<=complete after )\w+")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def steady_output(output):
    """The engine works on resources side by side, so each stretch of progress lines is sorted."""
    lines, progress, stopping = [], [], []
    for line in output.decode().splitlines():
        plain = _COLOUR.sub("", line)
        if _PROGRESS.match(plain):
            progress.append(_DURATION.sub("a while", plain))
        elif plain == _STOPPING:
            stopping.append(line)
        elif not _WAITING.match(plain):
            lines += [*sorted(progress), line]
            progress = []
    return [*lines, *sorted(progress), *stopping]


def steady_states(tree):
    """A lineage is random, and a serial counts writes, of which two may fall together."""
    return {
        path: json.loads(entry.data or "{}") | {"lineage": None, "serial": None}
        for path, entry in tree.entries.items()
        if path.endswith(".tfstate")
    }


def words(lines):
    """As a person reads them, whatever their colour and wrapping."""
    return " ".join(_COLOUR.sub("", " ".join(lines)).replace("│", "").split())
