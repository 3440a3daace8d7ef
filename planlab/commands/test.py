"""`planlab test`."""

# ruff: noqa: PT028 (this is a command, not a pytest function)

import os
from typing import Annotated, Literal

import typer

from planlab.commands.lint import Paths, lessons_at, require_valid
from planlab.console import note


def test(
    paths: Paths,
    engine: Annotated[
        list[str] | None,
        typer.Option(help='Such as opentofu or "terraform 1.15". Repeat it to test on several.'),
    ] = None,
    localstack: Annotated[str | None, typer.Option(help="Such as 3.8.")] = None,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", min=1, help="How many lessons run side by side.")
    ] = min(os.cpu_count() or 1, 4),
    format: Annotated[Literal["text", "junit"], typer.Option(help="Of the results.")] = "text",
) -> None:
    """Prove that lessons work: steps fail before their solutions and pass after; mistakes fail."""
    import asyncio

    from checker.proof.reports import as_junit, as_text
    from checker.proof.results import Case, Proof, tally
    from checker.proof.suite import on_releases, prove_all
    from labs.loader import load_lesson
    from planlab.settings import read_settings
    from sandbox.fleet import open_fleet

    settings = read_settings()
    added = settings.added_providers
    folders = lessons_at(paths, settings.lesson_folders)
    require_valid(folders, added, err=True)
    lessons = [
        on_releases(lesson, name, localstack, added)
        for lesson in map(load_lesson, folders)
        for name in engine or [""]
    ]

    def progress(lesson: str, case: Case) -> None:
        note(f"{lesson}: {case.name} ... {case.status}")

    async def run() -> list[Proof]:
        async with open_fleet(settings, report=note) as fleet:
            return await prove_all(fleet, lessons, jobs, progress)

    proofs = asyncio.run(run())
    typer.echo(as_junit(proofs) if format == "junit" else as_text(proofs))
    counts = tally(proofs)
    raise typer.Exit(3 if counts["error"] else 1 if counts["failed"] else 0)
