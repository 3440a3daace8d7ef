"""Routes for an attempt's files."""

from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Header, Request, Response

from sandbox.container import Expected
from web.api.access import Attempts, Own
from web.api.schemas import FileInfo, FileList, Schema
from web.attempts.files import Files, modified, version

router = APIRouter(prefix="/attempts/{id}")


async def _files(attempt: Own, registry: Attempts) -> Files:
    return Files(registry, attempt, (await registry.lesson_of(attempt)).sandbox.workdir)


async def _expected(
    if_match: Annotated[str | None, Header()] = None,
    if_none_match: Annotated[Literal["*"] | None, Header()] = None,
) -> Expected:
    if if_match is None:
        return [""] if if_none_match else None
    # A proxy that compresses marks a tag as weak, though the bytes that it names are the same.
    tags = [tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")]
    return [] if if_none_match else [tag for tag in tags if tag]


OwnFiles = Annotated[Files, Depends(_files)]
Terms = Annotated[Expected, Depends(_expected)]


class NewFolder(Schema):
    path: str


class Move(Schema):
    path: str
    to: str


@router.get("/files")
async def list_files(files: OwnFiles) -> FileList:
    found = await files.listing()
    listed = [
        FileInfo(
            path=path,
            size=len(entry.data),
            modified_at=modified(entry),
            version=found.versions[path],
        )
        for path, entry in found.files.items()
    ]
    return FileList(files=listed, folders=found.folders, skipped=list(found.skipped))


@router.get("/files/{path:path}")
async def read_file(path: str, files: OwnFiles) -> Response:
    data = await files.read(path)
    return await _tagged(download(data, path), data)


@router.put("/files/{path:path}", status_code=204)
async def write_file(path: str, request: Request, files: OwnFiles, terms: Terms) -> Response:
    data = await request.body()
    await files.write(path, data, terms)
    return await _tagged(Response(status_code=204), data)


@router.delete("/files/{path:path}", status_code=204)
async def remove_file(path: str, files: OwnFiles, terms: Terms) -> None:
    await files.remove(path, terms)


@router.post("/folders", status_code=204)
async def make_folder(folder: NewFolder, files: OwnFiles) -> None:
    await files.make_folder(folder.path)


@router.post("/moves", status_code=204)
async def move_file(move: Move, files: OwnFiles) -> None:
    await files.move(move.path, move.to)


@router.get("/archive")
async def download_archive(attempt: Own, files: OwnFiles, registry: Attempts) -> Response:
    lesson = await registry.lesson_of(attempt)
    return download(await files.archive(), f"{lesson.id}.zip", "application/zip")


def download(data: bytes, path: str, media_type: str = "application/octet-stream") -> Response:
    """A student's bytes, which no browser may take for a page of this site."""
    name = path.rpartition("/")[2]
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
    }
    return Response(data, media_type=media_type, headers=headers)


async def _tagged(response: Response, data: bytes) -> Response:
    response.headers["ETag"] = f'"{await version(data)}"'
    return response
