"""Where `planlab grade` puts each result: standard output, a student's report, the terminal."""

import contextlib
import io
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from checker.grading.formats import FORMATS
from checker.grading.formats.sheet import Row, points, printable
from checker.grading.formats.text import report
from checker.grading.marking import sheet_of
from labs.model import Lesson
from planlab.console import BadUsage, note


class Gradebook:
    def __init__(self, lesson: Lesson, format: str, reports: Path | None, reveal: bool) -> None:
        cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")  # whatever the locale
        self.errors = 0
        self._format = FORMATS[format](sheet_of(lesson))
        self._reports, self._reveal = reports, reveal
        self._names: set[str] = set()
        self._bar = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
            disable=not sys.stderr.isatty(),
        )
        self._task = self._bar.add_task("Grading")
        try:
            if reports:
                reports.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadUsage(f"--reports cannot be '{reports}'. {error.strerror}.") from None

    @contextlib.contextmanager
    def writing(self, total: int) -> Iterator[None]:
        self._bar.update(self._task, total=total)
        with contextlib.nullcontext() if self._bar.disable else self._bar:
            _print(self._format.head())
            yield
            _print(self._format.tail())

    def progress(self, row: Row) -> None:
        result = row.result
        self._bar.advance(self._task)
        done = self._bar.tasks[0]
        score = "error" if result.score is None else points(result.score)
        why = f". {result.problems[0].word()}" if result.problems else ""
        outcome = score if result.score is None else f"{score} of {points(result.max_score)}"
        note(printable(f"[{done.completed:g}/{done.total:g}] {row.submission}: {outcome}{why}"))

    def write(self, row: Row) -> None:
        self.errors += row.result.status == "error"
        if not self._reveal:
            row = replace(row, result=row.result.concealed())
        if reason := self._format.obstacle(row):
            note(printable(f"{row.submission}: {reason}"))
        _print(self._format.row(row))
        if self._reports:
            text = report(self._format.sheet.title, row)
            (self._reports / f"{self._free_name(row)}.txt").write_text(text, "utf-8")

    def _free_name(self, row: Row) -> str:
        who = row.student
        wanted = f"{who.name or row.submission} {who.canvas_id or who.participant}"
        name = stem = re.sub(r"[^\w@.-]+", "_", wanted)[:56].strip("._-") or "submission"
        number = 1
        while name.casefold() in self._names:
            number += 1
            name = f"{stem}-{number}"
        self._names.add(name.casefold())
        return name


def _print(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
