"""`planlab new`."""

from pathlib import Path
from typing import Annotated

import typer


def new(
    name: Annotated[Path, typer.Argument(help="The folder to make. Its name is the lesson's id.")],
) -> None:
    """Start a lesson that already passes its test."""
    import shlex

    from labs.scaffold import create_lesson

    typer.echo(create_lesson(name))
    typer.echo(f"Edit it, then run: planlab test {shlex.quote(str(name))}", err=True)
