"""A platform's course as a class, its learners as members, and its links as assignments."""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, exists, insert, select, update

from web.accounts.signatures import Signer
from web.classes import enrolment, records
from web.classes.records import Member, Person
from web.errors import NotAllowed, NotNow
from web.languages import _
from web.lti.claims import line
from web.lti.launches import Launch
from web.store.lti import courses, learners, links, passbacks, platforms
from web.store.rows import new_id


def class_of(db: Connection, launch: Launch) -> str | None:
    found: str | None = db.scalar(select(courses.c.class_id).filter_by(**_course(launch)))
    return found


def link(db: Connection, launch: Launch, class_id: str) -> None:
    """For the class's instructor. The join link goes off: whoever used it would get no grade."""
    if launch.claims.role != "staff":
        raise NotAllowed(_("Your role in this course does not allow this."))
    if (linked := class_of(db, launch)) == class_id:
        return
    if linked:
        raise NotNow(_("This course is linked to another class."))
    if db.scalar(select(courses.c.class_id).filter_by(class_id=class_id)):
        raise NotNow(_("This class is linked to another course. Choose another, or make one."))
    title = line(launch.claims.course.title)
    db.execute(insert(courses).values(class_id=class_id, title=title, **_course(launch)))
    enrolment.change_class(db, class_id, joinable=False)


def unlink(db: Connection, class_id: str) -> None:
    """Members and their work stay, and are known again if the course is linked again."""
    db.execute(delete(courses).filter_by(class_id=class_id))


def enrol(db: Connection, signer: Signer, launch: Launch) -> Member:
    """By issuer and subject alone. An e-mail address is not kept: a learner may be able to choose
    it, and a roster would then take them for its owner."""
    if not (class_id := class_of(db, launch)):
        raise NotNow(_("This course is not set up yet. Ask your instructor to open this link."))
    key = {"class_id": class_id, "issuer": launch.claims.iss, "subject": launch.claims.sub}
    if known := db.scalar(select(learners.c.member_id).filter_by(**key)):
        member = records.member(db, class_id, known)
        if member.dropped:
            raise NotAllowed(_("You have been dropped from this class. Ask your instructor."))
        return member
    person = Person(name=launch.claims.full_name)
    (member,) = enrolment.add_members(db, signer, class_id, "lti", [person])
    db.execute(insert(learners).values(member_id=member.id, **key))
    _open_passbacks(db, class_id)
    return member


def follow(db: Connection, launch: Launch, class_id: str) -> str | None:
    """The assignment that the launch's link leads to, if one is known. The link is kept."""
    claims = launch.claims
    if claims.picking or not claims.resource:
        return None
    every = records.assignments_of(db, class_id)
    named = [each.id for each in every if each.id == claims.parameter("planlab_assignment")]
    own = select(links.c.assignment_id).filter_by(class_id=class_id, resource_id=claims.resource.id)
    # A copied course brings links to the assignments of the class that it was copied from.
    alike = [each.id for each in every if each.lesson_id == claims.parameter("planlab_lesson")]
    found = named or db.scalars(own).all() or alike
    if len(found) != 1:
        return None
    bind(db, launch, class_id, found[0])
    return found[0]


def bind(db: Connection, launch: Launch, class_id: str, assignment_id: str) -> None:
    resource, line_item = launch.claims.resource, launch.claims.line_item
    assert resource
    key = {"class_id": class_id, "resource_id": resource.id}
    row = {"assignment_id": assignment_id, "title": line(resource.title)}
    if was := db.execute(select(links).filter_by(**key)).first():
        # Some platforms name the line item in only some people's launches.
        line_item = line_item or was.line_item
        if (was.assignment_id, was.line_item) == (assignment_id, line_item):
            db.execute(update(links).filter_by(id=was.id).values(row))
            return
        # What was sent, or is on its way, says nothing of another column or assignment.
        db.execute(delete(links).filter_by(id=was.id))
    db.execute(insert(links).values(id=new_id(), line_item=line_item, **key, **row))
    _open_passbacks(db, class_id)


def _open_passbacks(db: Connection, class_id: str) -> None:
    """For every learner and link, since the class's page leads to other links' assignments too."""
    opened = exists().where(
        passbacks.c.link_id == links.c.id, passbacks.c.member_id == learners.c.member_id
    )
    theirs = (learners.c.class_id == links.c.class_id) & (learners.c.issuer == platforms.c.issuer)
    missing = (
        select(links.c.id.label("link_id"), learners.c.member_id)
        .select_from(links.join(courses).join(platforms).join(learners, theirs))
        .where(links.c.class_id == class_id, links.c.line_item.is_not(None), ~opened)
    )
    fresh = {"look_at": datetime.now(UTC), "version": 0, "errors": 0}
    if rows := [{**row, **fresh} for row in db.execute(missing).mappings()]:
        db.execute(insert(passbacks), rows)


def _course(launch: Launch) -> dict[str, str]:
    return {
        "platform_id": launch.platform_id,
        "deployment_id": launch.claims.deployment_id,
        "context_id": launch.claims.course.id,
    }
