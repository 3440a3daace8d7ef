"""Classes and assignments as their staff see them."""

from sqlalchemy import Connection, func, select

from labs.hiding import has_hidden
from labs.model import Lesson
from web.accounts.signatures import Signer
from web.api.teaching.class_schemas import (
    AssignmentView,
    ClassSummary,
    ClassView,
    ExtensionView,
    Rules,
    StaffView,
    StepOutline,
)
from web.classes import enrolment, records, scores
from web.classes.lessons import is_public, pinned
from web.classes.records import Assignment, StaffedClass
from web.store.rows import fetch
from web.store.teaching import accounts, members, staff


def class_summary(db: Connection, taught: StaffedClass) -> ClassSummary:
    present = select(func.count(members.c.id)).filter_by(class_id=taught.id, dropped=False)
    return ClassSummary(
        **dict(taught),
        member_count=db.execute(present).scalar_one(),
        assignment_count=len(records.assignments_of(db, taught.id)),
    )


def class_view(db: Connection, signer: Signer, id: str, address: str, owner: bool) -> ClassView:
    taught = StaffedClass(**dict(records.class_by_id(db, id)), owner=owner)
    posts = select(accounts, staff.c.owner).join(staff).filter_by(class_id=id)
    return ClassView(
        **dict(class_summary(db, taught)),
        join_url=address + enrolment.join_path(signer, taught) if taught.joinable else None,
        staff=fetch(db, StaffView, posts.order_by(staff.c.owner.desc(), accounts.c.name)),
    )


def assignment_view(
    db: Connection, assignment: Assignment, offered: Lesson | None
) -> AssignmentView:
    """`offered` is the lesson as the server has it now."""
    lesson = pinned(db, assignment.lesson_digest)
    scored = scores.scored_steps(lesson, assignment.hand_in)
    return AssignmentView(
        **assignment.model_dump(include={"id", "lesson_id", *Rules.model_fields}),
        title=lesson.title,
        max_score=scores.max_score(lesson, assignment.hand_in),
        steps=[
            StepOutline(
                id=step.id,
                title=step.title,
                points=step.points if index in scored else 0,
                hidden=has_hidden(step),
            )
            for index, step in enumerate(lesson.steps)
        ],
        extensions=[
            ExtensionView(**dict(each))
            for each in records.extensions_of(db, assignment.id).values()
        ],
        public=bool(offered and is_public(offered)),
        outdated=bool(offered and offered.digest != lesson.digest),
    )
