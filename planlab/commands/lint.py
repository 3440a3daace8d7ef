"""`planlab lint`."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

import typer

from labs.errors import Problem

Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="A lesson's folder or id, or a folder of lessons."),
]


def lint(paths: Paths) -> None:
    """Find slips in lessons, tracks and articles, with no sandbox."""
    from checker.lint import lint_shared
    from labs.library import Library
    from planlab.settings import read_settings

    settings = read_settings()
    folders = lessons_at(paths, settings.lesson_folders)
    tops = [top for top in map(Path, paths) if top.is_dir() and top not in folders]
    known = Library([*settings.lesson_folders, *tops]).folders()
    shared = [problem for top in tops for problem in lint_shared(top.resolve(), known)]
    require_valid(folders, settings.added_providers, err=False, shared=shared)
    typer.echo(f"No errors in {len(folders)} lesson{'s' * (len(folders) != 1)}.")


def lessons_at(paths: list[str], labs: list[Path]) -> list[Path]:
    """Each lesson once, in the order given."""
    from labs.library import find_folders

    found = (folder for path in paths for folder in find_folders(path, labs))
    return list({folder.resolve(): folder for folder in found}.values())


def require_valid(
    folders: list[Path], added: Collection[str], err: bool, shared: Sequence[Problem] = ()
) -> None:
    """Print each problem, and exit if any is an error."""
    from checker.lint import lint as find_problems

    problems = list(dict.fromkeys([*find_problems(folders, added), *shared]))
    for problem in problems:
        typer.echo(problem, err=err)
    if any(problem.severity == "error" for problem in problems):
        raise typer.Exit(2)
