"""Routes for an attempt's files."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response

from web.api.access import Attempts, Own
from web.api.schemas import FileInfo, FileList
from web.attempts.files import Files, modified

router = APIRouter(prefix="/attempts/{id}")


async def _files(attempt: Own, registry: Attempts) -> Files:
    return Files(registry, attempt, (await registry.lesson_of(attempt)).sandbox.workdir)


OwnFiles = Annotated[Files, Depends(_files)]


@router.get("/files")
async def list_files(files: OwnFiles) -> FileList:
    entries, skipped = await files.listing()
    listed = [
        FileInfo(path=path, size=len(entry.data), modified_at=modified(entry))
        for path, entry in entries.items()
    ]
    return FileList(files=listed, skipped=list(skipped))


@router.get("/files/{path:path}")
async def read_file(path: str, files: OwnFiles) -> Response:
    return _download(await files.read(path), path.rpartition("/")[2], "application/octet-stream")


@router.put("/files/{path:path}", status_code=204)
async def write_file(path: str, request: Request, files: OwnFiles) -> None:
    await files.write(path, await request.body())


@router.get("/archive")
async def download_archive(attempt: Own, files: OwnFiles, registry: Attempts) -> Response:
    lesson = await registry.lesson_of(attempt)
    return _download(await files.archive(), f"{lesson.id}.zip", "application/zip")


def _download(data: bytes, name: str, media_type: str) -> Response:
    """A student's bytes, which no browser may take for a page of this site."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
    }
    return Response(data, media_type=media_type, headers=headers)
