"""A length of time, as an author or an operator writes it."""

import re

_SECONDS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
_PIECE = r"(\d{1,6}(?:\.\d+)?)\s*(d(?:ays?)?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)\s*"


def seconds(written: object) -> object:
    """A pydantic validator, which leaves anything but text to the field's own type."""
    if not isinstance(written, str):
        return written
    text = written.strip().lower()
    if not re.fullmatch(f"(?:{_PIECE})+", text):
        raise ValueError(f"'{written}' is not a duration. Write it like 90s, 45m or 1h30m.")
    return sum(float(amount) * _SECONDS[unit[0]] for amount, unit in re.findall(_PIECE, text))
