"""What a user name, a person's name and a password may be."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from web.languages import _

MIN_PASSWORD, MAX_PASSWORD = 10, 1000


def _username(typed: str) -> str:
    if not re.fullmatch(r"[\w.@+-]{1,100}", username := typed.strip().casefold()):
        raise ValueError(_("A user name is up to 100 letters, digits and . @ + - _"))
    return username


def _line(typed: str) -> str:
    line = "".join(c for c in " ".join(typed.split()) if unicodedata.category(c) != "Cc")
    if not any(character.isalnum() for character in line):
        raise ValueError(_("It needs a letter or a digit"))
    return line


Username = Annotated[str, Field(max_length=200), AfterValidator(_username)]
Name = Annotated[str, Field(max_length=200), AfterValidator(_line)]
Password = Annotated[str, Field(min_length=MIN_PASSWORD, max_length=MAX_PASSWORD)]
