"""How many of this container's processes the kernel has killed for lack of memory."""

import contextlib
import os
import re
from pathlib import Path

from sandbox.guest.layout import KILLS_FD

_COUNTERS = ("/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control")


async def kills() -> int:
    """0 where memory has no limit of its own."""
    found = re.search(rb"^oom_kill (\d+)", _counters(), re.MULTILINE)
    return int(found[1]) if found else 0


def _counters() -> bytes:
    if descriptor := os.environ.get(KILLS_FD):
        return os.pread(int(descriptor), 4096, 0)
    for path in _COUNTERS:
        with contextlib.suppress(OSError):
            return Path(path).read_bytes()
    return b""
