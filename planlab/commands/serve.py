"""`planlab serve`."""

from pathlib import Path
from typing import Annotated

import typer

from planlab.console import note

Labs = Annotated[Path | None, typer.Option(help="A folder of lessons, beside the bundled ones.")]


def serve(
    host: Annotated[str | None, typer.Option(help="[default: 127.0.0.1]")] = None,
    port: Annotated[int | None, typer.Option(help="0 picks a free one. [default: 8000]")] = None,
    labs: Labs = None,
    data: Annotated[Path | None, typer.Option(help="Where students' work is kept.")] = None,
) -> None:
    """Serve the lessons, setting up what they need first."""
    import uvloop

    from labs.library import Library
    from planlab.settings import read_settings
    from web import server

    settings = read_settings(host=host, port=port, labs=labs, data=data)

    def ready(address: str, invitation: str | None) -> None:
        typer.echo(f"planlab is ready at {address}")
        if invitation:
            note(f"To teach a class, make the first account at {address}{invitation}")

    uvloop.run(server.serve(settings, settings, Library(settings.lesson_folders), ready))
