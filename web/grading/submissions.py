"""Submissions as they are stored: who sent what and when, its files, and its result."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, insert, select, update

from checker.grading.results import Result
from checker.grading.rooting import rooted
from checker.grading.students import Student
from checker.grading.work import Refusal, Work
from labs.model import Lesson
from sandbox.tree import Entry
from web.errors import NotFound
from web.languages import _
from web.store.rows import Record, fetch
from web.store.teaching import submissions, works

Kind = Literal["batch", "dry_run", "hand_in", "download"]
"""A student sends a `hand_in`, and staff bring the parts of an LMS's `download`."""
State = Literal["waiting", "graded", "error"]


class Listed(Record):
    path: str
    size: int
    sha256: str


class Submission(Record):
    id: int
    kind: Kind
    job_id: str | None
    assignment_id: str | None
    member_id: str | None
    name: str
    student: Student
    """As the files' names tell it."""
    late: bool
    """So the LMS says."""
    digest: str
    received_at: datetime
    graded_at: datetime | None
    score: float | None

    @property
    def state(self) -> State:
        return "waiting" if not self.graded_at else "error" if self.score is None else "graded"


class Whole(Submission):
    files: list[Listed]
    result: Result | None


@dataclass(frozen=True)
class Parcel:
    """Files that are ready to be stored, or else why they are refused."""

    files: list[Listed]
    document: bytes = b""
    refusal: Refusal | None = None

    @property
    def digest(self) -> str:
        """Of the lines that `sha256sum` prints for the files."""
        lines = "".join(f"{file.sha256}  {file.path}\n" for file in self.files)
        return hashlib.sha256(lines.encode()).hexdigest()


def pack(lesson: Lesson, read: Callable[[], Work]) -> Parcel:
    """It blocks."""
    try:
        rooted(lesson, work := read())
    except Refusal as refusal:
        # Its traceback would hold on to the files.
        return Parcel([], refusal=Refusal(refusal.message.id, **refusal.message.values))
    files = [
        Listed(path=path, size=len(file.data), sha256=hashlib.sha256(file.data).hexdigest())
        for path, file in work.files.items()
    ]
    return Parcel(files, zlib.compress(work.model_dump_json().encode(), 1))


def add(
    db: Connection,
    kind: Kind,
    parcel: Parcel,
    name: str,
    at: datetime,
    student: Student | None = None,
    late: bool = False,
    **links: str | None,
) -> int:
    row = {"kind": kind, "name": name, "student": asdict(student or Student()), "late": late}
    files = [file.model_dump() for file in parcel.files]
    made = insert(submissions).values(**row, **links, files=files, digest=parcel.digest)
    id: int = db.execute(made.values(received_at=at).returning(submissions.c.id)).scalar_one()
    if parcel.document:
        db.execute(insert(works).values(submission_id=id, document=parcel.document))
    return id


def record(db: Connection, id: int, result: Result, lesson_digest: str) -> None:
    said = {"result": result.model_dump(mode="json"), "score": result.score}
    graded = update(submissions).filter_by(id=id).values(said)
    db.execute(graded.values(lesson_digest=lesson_digest, graded_at=datetime.now(UTC)))


def where(db: Connection, **values: object) -> list[Submission]:
    """Oldest first."""
    query = select(*submissions.c[*Submission.model_fields]).filter_by(**values)
    return fetch(db, Submission, query.order_by(submissions.c.id))


def whole(db: Connection, id: int, **values: object) -> Whole:
    query = select(*submissions.c[*Whole.model_fields]).filter_by(id=id, **values)
    for found in fetch(db, Whole, query):
        return found
    raise NotFound(_("There is no such submission."))


def work(db: Connection, id: int) -> Work:
    if not (document := db.scalar(select(works.c.document).filter_by(submission_id=id))):
        raise NotFound(_("No such work is kept."))
    return Work.model_validate_json(zlib.decompress(document))


def entries(db: Connection, id: int) -> dict[str, Entry]:
    """Its files, dated when they were received."""
    at = whole(db, id).received_at.timestamp()
    return {
        path: Entry(kind="file", data=file.data, mode=file.mode, mtime=at)
        for path, file in work(db, id).files.items()
    }
