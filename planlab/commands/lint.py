"""`planlab lint`."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="A lesson's folder or id, or a folder of lessons."),
]


def lint(paths: Paths) -> None:
    """Find slips in lessons, with no sandbox."""
    from planlab.settings import read_settings

    settings = read_settings()
    folders = lessons_at(paths, settings.lesson_folders)
    require_valid(folders, settings.added_providers, err=False)
    typer.echo(f"No errors in {len(folders)} lesson{'s' * (len(folders) != 1)}.")


def lessons_at(paths: list[str], labs: list[Path]) -> list[Path]:
    """Each lesson once, in the order given."""
    from labs.library import find_folders

    found = (folder for path in paths for folder in find_folders(path, labs))
    return list({folder.resolve(): folder for folder in found}.values())


def require_valid(folders: list[Path], added: Collection[str], err: bool) -> None:
    """Print each problem, and exit if any is an error."""
    from checker.lint import lint as find_problems

    problems = find_problems(folders, added)
    for problem in problems:
        typer.echo(problem, err=err)
    if any(problem.severity == "error" for problem in problems):
        raise typer.Exit(2)
