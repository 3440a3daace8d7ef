"""`planlab run`."""

from pathlib import Path
from typing import Annotated

import typer

from planlab.console import note


def run(
    lesson: Annotated[str, typer.Argument(metavar="LESSON", help="A lesson's id or folder.")],
    command: Annotated[
        list[str] | None,
        typer.Argument(metavar="[-- COMMAND...]", help="One argument alone is a line of bash."),
    ] = None,
    files: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="A folder to copy into the workdir."),
    ] = None,
) -> None:
    """Open a fresh sandbox of a lesson: a shell, or COMMAND with its output and exit status."""
    import asyncio

    from checker.steps import open_step, prepare, spec_for
    from labs.library import find_lesson
    from planlab import attach, upload
    from planlab.settings import read_settings
    from sandbox.fleet import open_fleet

    settings = read_settings()
    found = find_lesson(lesson, settings.lesson_folders)
    chosen = upload.gather(files) if files else []
    arguments = [upload.require_text(argument) for argument in command or []]

    async def session() -> int:
        async with (
            open_fleet(settings, report=note) as fleet,
            fleet.sandbox(spec_for(found)) as sandbox,
        ):
            await prepare(sandbox, found)
            await open_step(sandbox, found, 0, {})
            await upload.send(chosen, sandbox.workspace)
            return await attach.attach(sandbox.workspace, arguments)

    raise typer.Exit(asyncio.run(session()))
