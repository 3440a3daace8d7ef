"""Routes by which members hand in files, and staff read them and bring an LMS's download."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from checker.grading import limits, members
from checker.grading.reading import read_members
from sandbox.tree import Entry
from web.api.access import Attempts
from web.api.files import download
from web.api.teaching import receipts
from web.api.teaching.access import Assigned, Enrolled, SignedIn, StaffAssignment, Store
from web.api.teaching.class_schemas import Request as Body
from web.api.teaching.grading_jobs import Number, download_in
from web.api.teaching.multipart import BODY, received
from web.api.teaching.receipts import ClassHandIns, MyHandIns, Receipt
from web.attempts.files import Files, zipped
from web.attempts.registry import Registry
from web.classes import rules
from web.classes.lessons import pinned
from web.classes.records import Assignment, Member
from web.errors import Malformed, NotFound
from web.grading import downloads, hand_ins, submissions
from web.languages import _
from web.store import attempts

router = APIRouter()
MINE = "/me/classes/{class_id}/assignments/{assignment_id}"
THEIRS = "/classes/{class_id}/assignments/{assignment_id}"

_READERS = 2
"""Members' uploads that are unpacked at once, which leaves the other threads to live students."""
_reading = asyncio.Semaphore(_READERS)


class Author(Body):
    member_id: str | None


class DownloadReport(ClassHandIns):
    added: int
    unchanged: int


@router.get(f"{MINE}/hand-ins")
async def list_my_hand_ins(member: Enrolled, assignment: Assigned, store: Store) -> MyHandIns:
    return await store.read(receipts.my_hand_ins, assignment, member)


@router.post(f"{MINE}/hand-ins", status_code=201, openapi_extra=BODY)
async def hand_in(
    request: Request, member: Enrolled, assignment: Assigned, registry: Attempts, attempt: str = ""
) -> Receipt:
    return await _take(request, registry, assignment, member, attempt, dry=False)


@router.post(f"{MINE}/dry-runs", status_code=202, openapi_extra=BODY)
async def dry_run(
    request: Request, member: Enrolled, assignment: Assigned, registry: Attempts, attempt: str = ""
) -> Receipt:
    return await _take(request, registry, assignment, member, attempt, dry=True)


@router.get(f"{MINE}/hand-ins/{{submission_id}}")
async def get_my_receipt(
    submission_id: Number, member: Enrolled, assignment: Assigned, store: Store
) -> Receipt:
    return await store.read(receipts.receipt, assignment, submission_id, member)


@router.get(f"{MINE}/hand-ins/{{submission_id}}/archive")
async def download_my_hand_in(
    submission_id: Number, member: Enrolled, assignment: Assigned, store: Store
) -> Response:
    return await store.read(_archive, assignment, submission_id, member_id=member.id)


@router.get(f"{THEIRS}/hand-ins")
async def list_hand_ins(assignment: StaffAssignment, store: Store) -> ClassHandIns:
    return await store.read(receipts.class_hand_ins, assignment)


@router.get(f"{THEIRS}/hand-ins/{{submission_id}}")
async def get_receipt(submission_id: Number, assignment: StaffAssignment, store: Store) -> Receipt:
    return await store.read(receipts.receipt, assignment, submission_id, None)


@router.get(f"{THEIRS}/hand-ins/{{submission_id}}/archive")
async def download_hand_in(
    submission_id: Number, assignment: StaffAssignment, store: Store
) -> Response:
    return await store.read(_archive, assignment, submission_id)


@router.patch(f"{THEIRS}/hand-ins/{{submission_id}}")
async def name_author(
    body: Author, submission_id: Number, assignment: StaffAssignment, store: Store
) -> Receipt:
    await store.write(downloads.assign, assignment, submission_id, body.member_id or None)
    return await get_receipt(submission_id, assignment, store)


@router.post(f"{THEIRS}/downloads", status_code=202, openapi_extra=BODY)
async def bring_download(
    request: Request, account: SignedIn, assignment: StaffAssignment, store: Store
) -> DownloadReport:
    hand_ins.require_files(assignment)
    async with received(request, account.id, 1) as sent, download_in(sent.files) as parts:
        if not parts:
            raise Malformed(
                _("This is no bulk download. Upload the zip as Canvas or Moodle saved it.")
            )
        added = await downloads.receive(store, assignment, parts)
    listed = await list_hand_ins(assignment, store)
    return DownloadReport(**dict(listed), added=added, unchanged=len(parts) - added)


async def _take(
    request: Request,
    registry: Registry,
    assignment: Assignment,
    member: Member,
    attempt_id: str,
    dry: bool,
) -> Receipt:
    store = registry.site.database
    await store.read(hand_ins.require_open, assignment, member, dry)
    lesson = await store.read(pinned, assignment.lesson_digest)

    async def keep(name: str, files: Sequence[members.Member]) -> int:
        at = datetime.now(UTC)
        async with _reading:
            read = partial(read_members, name, files)
            parcel = await asyncio.to_thread(submissions.pack, lesson, read)
            return await store.write(hand_ins.receive, assignment.id, member, parcel, at, dry)

    if attempt_id:
        if attempt_id not in await store.read(rules.attempts_of, assignment.id, member.id):
            raise NotFound(_("You have no such attempt at this assignment."))
        attempt, workdir = await store.read(attempts.get, attempt_id), lesson.sandbox.workdir
        found = (await Files(registry, attempt, workdir).listing()).files
        id = await keep(workdir, [*map(_member, found.items())])
    else:
        async with received(request, member.id, limits.FILES) as sent:
            id = await keep(", ".join(each.path for each in sent.files[:3]), sent.files)
    return await store.read(receipts.receipt, assignment, id, member)


def _member(file: tuple[str, Entry]) -> members.Member:
    return members.of_bytes(file[0], file[1].data, executable=bool(file[1].mode & 0o100))


def _archive(db: Connection, assignment: Assignment, id: int, /, **own: str) -> Response:
    submissions.whole(db, id, assignment_id=assignment.id, **own)
    files = zipped(submissions.entries(db, id))
    return download(files, f"{assignment.lesson_id}-{id}.zip", "application/zip")
