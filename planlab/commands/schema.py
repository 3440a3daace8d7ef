"""`planlab schema`."""

import typer


def schema() -> None:
    """Print the JSON Schema of lesson.yaml, for completion in editors."""
    from labs.schema import schema_text

    typer.echo(schema_text(), nl=False)
