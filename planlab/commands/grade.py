"""`planlab grade`."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from planlab.console import BadUsage, note

FormatName = Literal["json", "junit", "csv", "canvas", "moodle", "gradescope"]


def grade(
    lesson: Annotated[str, typer.Argument(metavar="LESSON", help="A lesson's id or folder.")],
    submissions: Annotated[
        list[Path],
        typer.Argument(
            metavar="SUBMISSION...",
            exists=True,
            readable=False,
            help="Folders, zips, tarballs or bare files; or one download from Canvas or Moodle.",
        ),
    ],
    format: Annotated[FormatName, typer.Option(help="Of the results.")] = "json",
    reports: Annotated[
        Path | None, typer.Option(file_okay=False, help="A folder for each student's report.")
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A CSV of the class, to match students to."),
    ] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Say why hidden checks failed.")] = False,
    timeout: Annotated[
        float | None,
        typer.Option(
            min=1, max=3600, help="Seconds for a submission's run. Default: the lesson's."
        ),
    ] = None,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", min=1, help="How many are graded side by side.")
    ] = min((os.cpu_count() or 1) + 1, 8),
) -> None:
    """Score submissions, each in a fresh sandbox. The results are in the order given."""
    import asyncio

    from checker.grading.batch import grade_all
    from checker.grading.bulk import hand_ins
    from checker.grading.marking import scored_steps
    from checker.steps import spec_for
    from labs.library import find_lesson
    from labs.model import Submission
    from planlab.gradebook import Gradebook
    from planlab.roll_call import roll_call
    from planlab.settings import read_settings
    from sandbox.fleet import open_fleet

    settings = read_settings()
    found = find_lesson(lesson, settings.lesson_folders)
    if not scored_steps(found):
        raise BadUsage(f"{found.id} has nothing to grade: no scored step has checks and points.")
    if not found.submission:
        note(
            f"{found.id} has no 'submission' block, so step '{scored_steps(found)[0].id}' is scored"
            f" after: {Submission().run}"
        )
    if timeout:
        rules = (found.submission or Submission()).model_copy(update={"timeout": timeout})
        found = found.model_copy(update={"submission": rules})

    async def run() -> None:
        async with open_fleet(settings, report=note) as fleet:
            await fleet.prepare(spec_for(found))
            with book.writing(len(batch)):
                await grade_all(fleet.sandbox, found, batch, jobs, book.write, book.progress)

    book = Gradebook(found, format, reports, reveal)
    with hand_ins(submissions) as given:
        batch = roll_call(given, roster) if roster else given
        asyncio.run(run())
    raise typer.Exit(3 if book.errors else 0)
