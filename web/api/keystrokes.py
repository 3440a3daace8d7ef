"""Telling what a student types from what their terminal says by itself."""

import re

_AUTOMATIC = re.compile(
    rb"""
      \x1b\[ [?>=]? [\d;]* (?: [Rcntx] | \$y )   # cursor, device, window and mode reports
    | \x1b\[ \? \d* u                            # the keyboard protocol's flags
    | \x1b\[ [IO]                                # focus gained or lost
    | \x1b[\]P] [^\x07\x1b]* (?: \x07 | \x1b\\ ) # colours, settings and versions
    """,
    re.VERBOSE,
)


def typed(data: bytes) -> bool:
    """A program that keeps querying the terminal must not keep an abandoned sandbox alive."""
    return bool(_AUTOMATIC.sub(b"", data))
