"""Routes through which an editor asks the engine about a file."""

from typing import Literal

from fastapi import APIRouter, Response

from checker.editing.problems import Place, Problem
from sandbox.tree import Tree
from web.api.files import OwnFiles, Terms, download
from web.api.schemas import Schema
from web.attempts.files import Files

router = APIRouter(prefix="/attempts/{id}")


class FileProblem(Schema):
    severity: Literal["error", "warning"]
    summary: str
    detail: str
    path: str | None
    """Relative to the workdir. Null if the problem lies in no file of the workdir."""
    version: str | None
    """That of the file as it was judged."""
    start: Place | None
    end: Place | None


@router.get("/diagnostics/{path:path}")
async def find_problems(path: str, files: OwnFiles) -> list[FileProblem]:
    problems, tree = await files.problems(path)
    return [_shown(problem, tree, files) for problem in problems]


@router.get("/formatted/{path:path}")
async def format_file(path: str, files: OwnFiles, terms: Terms) -> Response:
    return download(await files.formatted(path, terms), path)


def _shown(problem: Problem, tree: Tree, files: Files) -> FileProblem:
    path = problem.path and files.name_of(problem.path)
    entry = tree.entries.get(problem.path or "") if path else None
    return FileProblem(
        severity=problem.severity,
        summary=problem.summary,
        detail=problem.detail,
        path=path,
        version=entry.digest if entry else None,
        start=problem.start if path else None,
        end=problem.end if path else None,
    )
