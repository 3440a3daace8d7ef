"""`planlab doctor`."""

import typer

from planlab.commands.serve import Labs


def doctor(labs: Labs = None) -> None:
    """Say what this machine lacks, and how to fix it."""
    import asyncio

    from planlab.diagnosis import examine
    from planlab.settings import read_settings

    async def report() -> bool:
        healthy = True
        async for finding in examine(read_settings(labs=labs)):
            typer.echo(f"{finding.level:<8}{finding.subject}: {finding.text}")
            healthy &= finding.level != "missing"
        return healthy

    raise typer.Exit(0 if asyncio.run(report()) else 3)
