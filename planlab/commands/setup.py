"""`planlab setup`."""

from typing import Annotated

import typer

from labs.errors import LessonError
from planlab.commands.serve import Labs
from planlab.console import note
from sandbox.errors import DockerUnavailable, UnknownRelease


def setup(
    lessons: Annotated[
        list[str] | None, typer.Argument(help="Ids or paths. By default, every lesson.")
    ] = None,
    labs: Labs = None,
) -> None:
    """Download and build all that the lessons need, so that nothing is fetched later."""
    import asyncio

    from checker.steps import spec_for
    from labs.library import Library, find_lesson
    from planlab.settings import read_settings
    from sandbox.fleet import open_fleet

    settings = read_settings(labs=labs)
    library = Library(settings.lesson_folders)
    named = [find_lesson(each, settings.lesson_folders) for each in lessons or ()]
    problems = [] if named else [str(problem) for problem in library.problems()]

    async def prepare() -> None:
        async with open_fleet(settings, report=note) as fleet:
            for lesson in named or library.lessons():
                try:
                    await fleet.prepare(spec_for(lesson))
                except DockerUnavailable as error:  # no fault of the lesson's
                    note(f"Lesson {lesson.id} is left out: {error}")
                except UnknownRelease as error:
                    problems.append(f"Lesson {lesson.id} is left out: {error}")
            typer.echo(f"The toolchain is ready for the {fleet.backend.name} backend.")

    asyncio.run(prepare())
    if problems:
        raise LessonError("\n".join(problems))
