"""Attempts and their verdicts.

A live attempt is changed through the id of its sandbox, so whatever is still under way for a
sandbox that has ended changes nothing, even once the attempt is resumed.
"""

from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, Executable, bindparam, insert, select, update

from checker.steps import Opening, Values
from checker.verdicts import StepVerdict
from labs.model import Lesson
from web.errors import Ended, Full, MovedOn, NotFound
from web.languages import _
from web.states import EndReason, State
from web.store.tables import attempts, lessons, verdicts
from web.store.teaching import class_attempts, member_keys

MAX_LISTED = 100

# Building a statement costs more than running it, and these are run for every request.
_ALL = (
    select(attempts, verdicts.c.verdict, verdicts.c.requested, verdicts.c.checked_at)
    .outerjoin(verdicts, verdicts.c.id == attempts.c.verdict_id)
    .order_by(attempts.c.created_at.desc())
)
_BY_ID = _ALL.where(attempts.c.id == bindparam("id"))
_BY_SANDBOX = _ALL.where(attempts.c.sandbox_id == bindparam("sandbox"))
_AS_MEMBER = (
    select(class_attempts.c.attempt_id)
    .join(member_keys, member_keys.c.member_id == class_attempts.c.member_id)
    .where(member_keys.c.hash == bindparam("token"))
)
_BY_TOKEN = _ALL.where(
    (attempts.c.token_hash == bindparam("token"))
    | (attempts.c.visitor_hash == bindparam("token"))
    | attempts.c.id.in_(_AS_MEMBER)
).limit(MAX_LISTED)
_BY_TOKEN_AND_ID = _BY_TOKEN.where(attempts.c.id == bindparam("id"))
_CHANGE = update(attempts).where(attempts.c.sandbox_id == bindparam("sandbox"))
_APPEND = insert(verdicts).returning(verdicts.c.id)


class _Row(BaseModel):
    model_config = ConfigDict(frozen=True)


class Result(_Row):
    step: int
    verdict: StepVerdict
    requested: bool
    checked_at: datetime


class Term(_Row):
    """When a sandbox ends if it is left alone, and when it ends whatever happens."""

    expires_at: datetime
    max_expires_at: datetime


class Attempt(Term):
    id: str
    lesson_digest: str
    state: State
    sandbox_id: str | None
    step: int
    opening: Opening
    handover: Opening | None
    """Where the open step's work ended, once checks have passed it."""
    skip: Values | None
    """What the solution's checks remembered, if the open step was skipped. It has no pass."""
    answers: dict[int, dict[int, list[str]]]
    """The text chosen or typed, by step and question."""
    result: Result | None
    """The latest verdict since the open step began."""
    created_at: datetime
    end_reason: EndReason | None
    end_cause: str | None

    @property
    def term(self) -> Term:
        return Term(expires_at=self.expires_at, max_expires_at=self.max_expires_at)

    @property
    def passed(self) -> bool:
        return self.result is not None and self.result.verdict.verdict == "pass"

    @property
    def done(self) -> bool:
        """Whether the open step is passed or skipped."""
        return self.passed or self.skip is not None

    @property
    def values(self) -> Values:
        """All that is remembered so far."""
        gained = self.result.verdict.remembered if self.result and self.passed else self.skip
        return {**self.opening.values, **(gained or {})}


class Claim(_Row):
    """What an attempt needs to be given a sandbox."""

    sandbox_id: str
    toolchain: str
    term: Term
    limit: int
    """How many sandboxes may run at once."""


def get(db: Connection, id: str) -> Attempt:
    if found := _found(db, _BY_ID, id=id):
        return found[0]
    raise NotFound(_("This attempt has been deleted."))


def opened_by(db: Connection, token_hash: str, id: str | None = None) -> list[Attempt]:
    """The attempts that a token opens, newest first; with `id`, that one or none."""
    return _found(db, _BY_TOKEN if id is None else _BY_TOKEN_AND_ID, token=token_hash, id=id)


def live(db: Connection) -> list[Attempt]:
    """Those that hold a slot, oldest first."""
    return _found(db, _ALL.where(attempts.c.slot.is_not(None)))[::-1]


def lesson(db: Connection, digest: str) -> Lesson:
    document = db.execute(select(lessons.c.document).where(lessons.c.digest == digest))
    pinned = Lesson.model_validate_json(document.scalar_one())
    # Worked out afresh, it would change whenever the format gained a field.
    vars(pinned)["digest"] = digest
    return pinned


def pin(db: Connection, lesson: Lesson) -> None:
    if not db.scalar(select(lessons.c.digest).where(lessons.c.digest == lesson.digest)):
        db.execute(insert(lessons).values(digest=lesson.digest, document=lesson.model_dump_json()))


def create(
    db: Connection, id: str, lesson: Lesson, token_hash: str, visitor_hash: str, claim: Claim
) -> Attempt:
    """Raises Full."""
    claimed = _claimed(db, claim)
    pin(db, lesson)
    db.execute(
        insert(attempts).values(
            id=id,
            token_hash=token_hash,
            visitor_hash=visitor_hash,
            lesson_digest=lesson.digest,
            step=0,
            opening=Opening().model_dump(),
            answers={},
            created_at=datetime.now(UTC),
            **claimed,
        )
    )
    return get(db, id)


def revive(db: Connection, id: str, claim: Claim) -> bool:
    """Queue an attempt again, and say so, unless it has a sandbox. Raises Full."""
    if get(db, id).sandbox_id:
        return False
    ended = (attempts.c.id == id) & attempts.c.slot.is_(None)
    return bool(db.execute(update(attempts).where(ended).values(**_claimed(db, claim))).rowcount)


def requeue(db: Connection, sandbox_id: str, new_sandbox_id: str) -> None:
    """Start over with another sandbox, in the same slot."""
    _change(db, sandbox_id, state="queued", sandbox_id=new_sandbox_id)


def set_state(db: Connection, sandbox_id: str, state: Literal["starting", "ready"]) -> None:
    _change(db, sandbox_id, state=state)


def set_term(db: Connection, sandbox_id: str, term: Term) -> None:
    _change(db, sandbox_id, **term.model_dump())


def end(db: Connection, sandbox_id: str, reason: EndReason, cause: str | None = None) -> None:
    _change(
        db,
        sandbox_id,
        state="failed" if reason == "start-failed" else "expired",
        slot=None,
        sandbox_id=None,
        expires_at=min(held_by(db, sandbox_id).expires_at, datetime.now(UTC)),
        end_reason=reason,
        end_cause=cause,
    )


def held_by(db: Connection, sandbox_id: str) -> Attempt:
    """Raises Ended unless the sandbox still belongs to an attempt."""
    if found := _found(db, _BY_SANDBOX, sandbox=sandbox_id):
        return found[0]
    raise Ended


def begin_step(db: Connection, sandbox_id: str, was: int, step: int, opening: Opening) -> None:
    """Open `step` with no verdict, if `was` is still the open one. Raises MovedOn."""
    unmoved = (attempts.c.id == held_by(db, sandbox_id).id) & (attempts.c.step == was)
    begun = update(attempts).values(
        step=step, opening=opening.model_dump(), verdict_id=None, handover=None, skip=None
    )
    if not db.execute(begun.where(unmoved)).rowcount:
        raise MovedOn


def set_opening(db: Connection, sandbox_id: str, opening: Opening) -> None:
    _change(db, sandbox_id, opening=opening.model_dump())


def set_handover(db: Connection, sandbox_id: str, handover: Opening) -> None:
    _change(db, sandbox_id, handover=handover.model_dump())


def set_skip(db: Connection, sandbox_id: str, remembered: Values) -> None:
    _change(db, sandbox_id, skip=dict(remembered), verdict_id=None)


def answer(db: Connection, sandbox_id: str, step: int, question: int, chosen: list[str]) -> None:
    answers = held_by(db, sandbox_id).answers
    answers.setdefault(step, {})[question] = chosen
    _change(db, sandbox_id, answers=answers)


def record(db: Connection, sandbox_id: str, result: Result) -> None:
    """Append a verdict. It becomes the attempt's result unless its step is done or closed."""
    attempt = held_by(db, sandbox_id)
    verdict_id = db.execute(_APPEND, {"attempt_id": attempt.id, **result.model_dump()}).scalar_one()
    if attempt.step == result.step and not attempt.done:
        _change(db, sandbox_id, verdict_id=verdict_id)


def _claimed(db: Connection, claim: Claim) -> dict[str, object]:
    taken = set(db.scalars(select(attempts.c.slot).where(attempts.c.slot.is_not(None))))
    if len(taken) >= claim.limit:
        raise Full
    return {
        "slot": next(slot for slot in range(claim.limit) if slot not in taken),
        "state": "queued",
        "sandbox_id": claim.sandbox_id,
        "toolchain": claim.toolchain,
        "claimed_at": datetime.now(UTC),
        "end_reason": None,
        "end_cause": None,
        **claim.term.model_dump(),
    }


def _change(db: Connection, sandbox_id: str, /, **values: object) -> None:
    if not db.execute(_CHANGE, {"sandbox": sandbox_id, **values}).rowcount:
        raise Ended


def _found(db: Connection, query: Executable, **parameters: str | None) -> list[Attempt]:
    rows = db.execute(query, parameters)
    return [
        Attempt.model_validate({**row, "result": dict(row) if row["verdict"] else None})
        for row in rows.mappings()
    ]
