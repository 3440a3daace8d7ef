"""Routes by which an instructor uploads, replaces, downloads and removes their own lessons."""

import asyncio
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from checker.grading import limits
from checker.proof.results import Case
from web.accounts.records import Account
from web.api.access import Attempts
from web.api.files import download
from web.api.schemas import Schema
from web.api.teaching.access import Instructor, Store
from web.api.teaching.multipart import BODY, received
from web.attempts.registry import Registry
from web.classes.lessons import is_public, pinned
from web.store.database import Database
from web.uploads import records
from web.uploads.records import Slip, State, Upload
from web.uploads.unpacking import unpack

router = APIRouter(prefix="/uploads")


class UploadView(Schema):
    id: str
    """The lesson's, by which it is assigned, previewed and graded."""
    title: str
    state: State
    offered: bool
    """Whether any version has been accepted."""
    public: bool
    problems: list[Slip]
    """What `planlab lint` says of the latest version."""
    cases: list[Case]
    """What `planlab test` does."""
    uploaded_at: datetime


async def _upload(lesson_id: str, account: Instructor, store: Store) -> Upload:
    return await store.read(records.get, account.id, lesson_id)


OwnUpload = Annotated[Upload, Depends(_upload)]


@router.get("")
async def list_uploads(account: Instructor, store: Store) -> list[UploadView]:
    return [await _view(store, each) for each in await store.read(records.of_account, account.id)]


@router.post("", status_code=202, openapi_extra=BODY)
async def upload_lesson(request: Request, account: Instructor, registry: Attempts) -> UploadView:
    return await _take(request, registry, account, None)


@router.get("/{lesson_id}")
async def get_upload(upload: OwnUpload, store: Store) -> UploadView:
    return await _view(store, upload)


@router.put("/{lesson_id}", status_code=202, openapi_extra=BODY)
async def replace_lesson(
    request: Request, upload: OwnUpload, account: Instructor, registry: Attempts
) -> UploadView:
    return await _take(request, registry, account, records.name_of(upload.id))


@router.get("/{lesson_id}/archive")
async def download_lesson(upload: OwnUpload, store: Store) -> Response:
    archive = await store.read(records.archive, upload.id)
    return download(archive, f"{records.name_of(upload.id)}.zip", "application/zip")


@router.delete("/{lesson_id}", status_code=204)
async def remove_lesson(upload: OwnUpload, store: Store) -> None:
    await store.write(records.remove, upload.id)


async def _take(
    request: Request, registry: Registry, account: Account, replaced: str | None
) -> UploadView:
    site = registry.site
    async with received(request, account.id, limits.FILES) as sent:
        name = replaced or sent.fields.get("name", "").strip()
        version = await asyncio.to_thread(unpack, site, sent.files, account.id, name)
    await site.database.write(records.save, account.id, version, bool(replaced))
    return await _view(site.database, await _upload(version.id, account, site.database))


async def _view(store: Database, upload: Upload) -> UploadView:
    lesson = await store.read(pinned, upload.lesson_digest) if upload.lesson_digest else None
    return UploadView(
        **dict(upload), offered=bool(lesson), public=bool(lesson and is_public(lesson))
    )
