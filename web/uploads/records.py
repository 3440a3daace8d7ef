"""An instructor's lesson: the version on offer, and the latest one with its report."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from checker.proof.results import Case
from labs.model import Lesson
from web.errors import NotFound, NotNow
from web.grading import tasks
from web.languages import _
from web.store import attempts, teaching
from web.store.rows import Record, fetch
from web.store.teaching import uploads

MOST = 100
"""Lessons of one instructor."""

State = Literal["testing", "accepted", "rejected", "error"]
"""Of the latest version. `error`: the platform could not test it."""


class Slip(Record):
    file: str
    line: int | None = None
    message: str
    severity: Literal["error", "warning"] = "error"


class Upload(Record):
    id: str
    """The lesson's: its name, then a mark of its instructor, so that it is nobody else's."""
    title: str
    state: State
    problems: list[Slip]
    cases: list[Case]
    uploaded_at: datetime
    lesson_digest: str | None
    """Of the version on offer."""
    latest_digest: str | None


@dataclass(frozen=True)
class Version:
    id: str
    title: str
    archive: bytes
    problems: list[Slip]
    lesson: Lesson | None
    """None if any of the problems is an error."""


def of_account(db: Connection, account_id: str, /, **values: str) -> list[Upload]:
    query = select(*uploads.c[*Upload.model_fields]).filter_by(account_id=account_id, **values)
    return fetch(db, Upload, query.order_by(uploads.c.uploaded_at.desc()))


def get(db: Connection, account_id: str, id: str) -> Upload:
    for found in of_account(db, account_id, id=id):
        return found
    raise NotFound(_("You have uploaded no such lesson."))


def save(db: Connection, account_id: str, version: Version, replacing: bool) -> None:
    """The version on offer stays so until this one has passed its test."""
    was = of_account(db, account_id, id=version.id)
    if was and was[0].lesson_digest and not replacing:
        raise NotNow(
            _(
                "You have a lesson called `{name}` already. Upload a new version of it, or give"
                " this one another name.",
                name=name_of(version.id),
            )
        )
    held = select(func.count(uploads.c.id)).filter_by(account_id=account_id)
    if not was and db.execute(held).scalar_one() >= MOST:
        raise NotNow(_("You can keep {most} lessons. Remove one first.", most=MOST))
    if version.lesson:
        attempts.pin(db, version.lesson)
    row = {
        "title": version.title,
        "state": "testing" if version.lesson else "rejected",
        "problems": [each.model_dump() for each in version.problems],
        "cases": [],
        "uploaded_at": datetime.now(UTC),
        "latest_digest": version.lesson.digest if version.lesson else None,
        "latest_archive": version.archive,
    }
    if was:
        db.execute(update(uploads).filter_by(id=version.id).values(row))
    else:
        db.execute(insert(uploads).values(id=version.id, account_id=account_id, **row))
    db.execute(delete(teaching.tasks).filter_by(upload_id=version.id))
    if version.lesson:
        tasks.add(db, "test", [None], upload_id=version.id)


def under_test(db: Connection, id: str) -> Lesson:
    if not (digest := db.scalar(select(uploads.c.latest_digest).filter_by(id=id))):
        raise NotFound(_("You have uploaded no such lesson."))
    return attempts.lesson(db, digest)


def conclude(db: Connection, id: str, state: State, cases: list[Case]) -> None:
    own = update(uploads).filter_by(id=id)
    db.execute(own.values(state=state, cases=[*map(asdict, cases)]))
    if state == "accepted":
        latest = {"lesson_digest": uploads.c.latest_digest, "archive": uploads.c.latest_archive}
        db.execute(own.values(latest | {"latest_archive": None}))


def archive(db: Connection, id: str) -> bytes:
    """The version on offer, or else the latest."""
    query = select(func.coalesce(uploads.c.archive, uploads.c.latest_archive)).filter_by(id=id)
    found: bytes = db.execute(query).scalar_one()
    return found


def remove(db: Connection, id: str) -> None:
    db.execute(delete(uploads).filter_by(id=id))


def id_for(name: str, account_id: str) -> str:
    return f"{name}.{account_id[:8]}"


def name_of(id: str) -> str:
    return id.rpartition(".")[0]


class Shelf:
    """Every version on offer, each parsed once."""

    def __init__(self) -> None:
        self._held: dict[str, Lesson] = {}

    def lessons(self, db: Connection) -> list[Lesson]:
        offered = select(uploads.c.lesson_digest).where(uploads.c.lesson_digest.is_not(None))
        digests = db.scalars(offered.order_by(uploads.c.id)).all()
        held = {each: self._held.get(each) or attempts.lesson(db, each) for each in digests}
        self._held = held
        return [*held.values()]
