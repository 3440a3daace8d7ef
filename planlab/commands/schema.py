"""`planlab schema`."""

from typing import Annotated, Literal

import typer


def schema(
    file: Annotated[Literal["lesson", "translation", "track"], typer.Argument()] = "lesson",
) -> None:
    """Print the JSON Schema of a lesson, translation or track, for completion in editors."""
    from labs.schema import schema_text

    typer.echo(schema_text(file), nl=False)
