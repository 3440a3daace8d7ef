"""What commands say beside their results."""

import sys


class BadUsage(Exception):
    """An option or a variable has a value that planlab cannot use."""


def note(line: str) -> None:
    """Progress and errors go to standard error, a whole line at a time from any thread."""
    sys.stderr.write(f"{line}\n")
    sys.stderr.flush()
