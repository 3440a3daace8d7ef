"""What every format is given, and the ways in which they write a cell."""

import abc
import csv
import io
import re
from dataclasses import dataclass
from typing import ClassVar

from checker.grading.results import Result
from checker.grading.students import Student

UNKNOWN = "Nothing tells whose this is. Fill in its row, or remove it, before the import."


@dataclass(frozen=True)
class Sheet:
    title: str
    """The lesson's, which names the column of scores."""
    max_score: float
    steps: tuple[str, ...] = ()
    """The ids of the steps that get a column each."""


@dataclass(frozen=True)
class Row:
    submission: str
    """Its path, or any other name for it."""
    student: Student
    result: Result


class Format(abc.ABC):
    """One file: `head`, each `row`, then `tail`."""

    extension: ClassVar[str] = "csv"
    media_type: ClassVar[str] = "text/csv"

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def head(self) -> str:
        return ""

    @abc.abstractmethod
    def row(self, row: Row) -> str: ...

    def obstacle(self, row: Row) -> str:
        """Why the receiver will not take this row, or nothing."""
        return ""

    def tail(self) -> str:
        return ""


def printable(text: str) -> str:
    """Without colours and control characters, which commands print and XML forbids."""
    return re.sub(
        r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "", text
    )


def points(score: float) -> str:
    return f"{score:.4f}".rstrip("0").rstrip(".")


def line(*cells: str | float | None) -> str:
    """A line of CSV, in which no text can be taken for a formula."""
    written = io.StringIO()
    csv.writer(written).writerow(map(_cell, cells))
    return written.getvalue()


def _cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else points(value)
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    return re.sub(r"(^|;)(?=\t|[\s\"]{0,99}[=+\-@])", r"\1'", printable(value).lstrip(" \n"))
