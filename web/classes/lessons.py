"""Who may see a lesson, and what a class needs of one."""

import re
from collections.abc import Callable

from sqlalchemy import Connection, select

from checker.steps import spec_for
from labs.checks import HttpCheck, leaves
from labs.hiding import has_hidden
from labs.model import Lesson, Step
from web.accounts.records import Account
from web.classes.records import Member, assignments_of, staffed_by
from web.errors import Malformed
from web.languages import _
from web.store import attempts
from web.store.teaching import staff, uploads

_OWN_SERVER = re.compile(r"https?://[^/]*:(?!4566\b)\d")
"""On any port but LocalStack's."""
_HELD = 64
_pinned: dict[str, Lesson] = {}

Sight = Callable[[Lesson], bool]


def sight(db: Connection, account: Account | None, memberships: list[Member]) -> Sight:
    """Which lessons exist, as far as this caller can tell. Every lookup passes through it."""
    given = [each for one in memberships for each in assignments_of(db, one.class_id) if each.open]
    for taught in staffed_by(db, account.id) if account else ():
        given += assignments_of(db, taught.id)
    authors: dict[str, str] = dict(
        db.execute(select(*uploads.c["id", "account_id"])).tuples().all()
    )
    # Whoever assigned another's upload while it was public gets none of its later versions.
    owners = select(staff.c.account_id).filter_by(owner=True)
    assigned = {
        each.lesson_id
        for each in given
        if each.lesson_id not in authors
        or authors[each.lesson_id] == db.scalar(owners.filter_by(class_id=each.class_id))
    }
    instructor = account.id if account and account.role != "assistant" else None
    return lambda lesson: (
        is_public(lesson)
        or lesson.id in assigned
        or (instructor is not None and authors.get(lesson.id, instructor) == instructor)
    )


def is_public(lesson: Lesson) -> bool:
    return lesson.visibility == "public"


def pinned(db: Connection, digest: str) -> Lesson:
    """A digest names one lesson for good, so it is parsed once."""
    if (lesson := _pinned.get(digest)) is None:
        if len(_pinned) >= _HELD:
            _pinned.clear()
        lesson = _pinned[digest] = attempts.lesson(db, digest)
    return lesson


def require_judgeable(lesson: Lesson) -> None:
    """A step with hidden checks is scored on its snapshot, where these would fail everybody."""
    for step in filter(has_hidden, lesson.steps):
        urls = (check.url for check in leaves(step.checks) if isinstance(check, HttpCheck))
        if lesson.sandbox.docker or any(map(_OWN_SERVER.match, urls)):
            raise Malformed(
                _(
                    "The step {step} has hidden checks, so it is scored on stored work, which has"
                    " no running program or container. Remove `hidden`, or have files handed in.",
                    step=step.id,
                )
            )


def why_not_a_mend(was: Lesson, lesson: Lesson) -> str | None:
    """Work that was begun on one must make sense in the other."""
    if [step.id for step in was.steps] != [step.id for step in lesson.steps]:
        return _("Students have begun, so the lesson must keep its steps' ids and their order.")
    if spec_for(was) != spec_for(lesson):
        return _("Students have begun, so the lesson must keep its sandbox.")
    if any(_names(new) - _names(old) for old, new in zip(was.steps, lesson.steps, strict=True)):
        return _("Students have begun, so no step can remember a value that it did not before.")
    return None


def judges_alike(one: Step, other: Step) -> bool:
    return (one.checks, one.overtaken) == (other.checks, other.overtaken)


def _names(step: Step) -> set[str]:
    return {name for check in leaves(step.checks) for name in getattr(check, "remember", ())}
