"""A line for each thing that the broker decides, kept only once someone has made the file."""

import contextlib
import os

from sandbox.guest.layout import BROKER_JOURNAL


def note(provider: str, event: str) -> None:
    with contextlib.suppress(OSError):
        journal = os.open(BROKER_JOURNAL, os.O_WRONLY | os.O_APPEND | os.O_NONBLOCK)
        with open(journal, "wb", buffering=0) as stream:
            stream.write(f"{provider} {event}\n".encode())
