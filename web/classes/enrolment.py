"""Making classes, and the ways in: the join link and personal links."""

from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select, update

from checker.grading.roster import MAX_STUDENTS, name_key
from web.accounts.signatures import Signer
from web.classes import records, scores
from web.classes.records import Class, Member, Origin, Person
from web.errors import NotFound, NotNow
from web.languages import _
from web.store.rows import fetch, new_id
from web.store.tables import attempts
from web.store.teaching import class_attempts, classes, invitations, member_keys, members, staff
from web.tokens import hashed, new_token


def create_class(db: Connection, signer: Signer, account_id: str, title: str) -> str:
    row = {"id": (id := new_id()), "title": title, "joinable": True, **_join_link(signer)}
    db.execute(insert(classes).values(**row, created_at=datetime.now(UTC)))
    db.execute(insert(staff).values(class_id=id, account_id=account_id, owner=True))
    return id


def change_class(db: Connection, id: str, /, **values: object) -> None:
    if values:
        db.execute(update(classes).where(classes.c.id == id).values(values))


def renew_join_link(db: Connection, signer: Signer, id: str) -> None:
    change_class(db, id, joinable=True, **_join_link(signer))


def remove_assistant(db: Connection, class_id: str, account_id: str) -> None:
    """Unused invitations go too, since the assistant may hold one."""
    post = delete(staff).filter_by(class_id=class_id, account_id=account_id, owner=False)
    if not db.execute(post).rowcount:
        raise NotFound(_("This class has no such assistant."))
    db.execute(delete(invitations).filter_by(class_id=class_id))


def joined_by(db: Connection, secret: str) -> Class:
    query = select(classes).filter_by(join_hash=hashed(secret.strip().lower()), joinable=True)
    for found in fetch(db, Class, query):
        return found
    raise NotFound(_("This join link does not work. Ask your instructor for a link."))


def join(db: Connection, signer: Signer, secret: str, name: str, browser: str) -> Member:
    """Always as a new member: knowing a name opens nobody's work."""
    class_id, key = joined_by(db, secret).id, name_key(name)
    for own in records.memberships(db, hashed(browser)):
        if own.class_id == class_id and name_key(own.name) == key:
            return own
        if own.class_id == class_id:
            raise NotNow(
                _("This browser is in the class as {name}. Sign out first.", name=own.name)
            )
    taken = db.scalars(select(members.c.name).filter_by(class_id=class_id)).all()
    if key in map(name_key, taken):
        raise NotNow(
            _(
                "Someone in this class has that name. If it is you, open your personal link, which"
                " your instructor can send you. If not, add something to the name."
            )
        )
    (member,) = add_members(db, signer, class_id, "link", [Person(name=name)])
    return admit(db, member, browser)


def enter(db: Connection, secret: str, browser: str) -> Member:
    if secret.startswith("member_"):
        for member in records.memberships(db, hashed(secret.strip())):
            return admit(db, member, browser)
    raise NotFound(_("This personal link does not work. Ask your instructor for a new one."))


def admit(db: Connection, member: Member, browser: str) -> Member:
    """Let a browser stand for `member`, in place of any classmate."""
    key = hashed(browser)
    for other in records.memberships(db, key):
        if other.class_id == member.class_id:
            db.execute(delete(member_keys).filter_by(hash=key, member_id=other.id))
    db.execute(insert(member_keys).values(hash=key, member_id=member.id))
    first_time = update(members).filter_by(id=member.id, entered_at=None)
    db.execute(first_time.values(entered_at=datetime.now(UTC)))
    return member


def leave(db: Connection, browser: str) -> None:
    db.execute(delete(member_keys).filter_by(hash=hashed(browser)))


def add_members(
    db: Connection, signer: Signer, class_id: str, origin: Origin, students: list[Person]
) -> list[Member]:
    present = db.scalars(select(members.c.id).filter_by(class_id=class_id)).all()
    if len(present) + len(students) > MAX_STUDENTS:
        raise NotNow(_("A class may have {limit} students at most.", limit=MAX_STUDENTS))
    fresh = {"class_id": class_id, "origin": origin, "dropped": False, "entered_at": None}
    added = [
        Member.model_validate({**dict(each), **fresh, "id": new_id(), "link_salt": new_id()})
        for each in students
    ]
    if added:
        now = datetime.now(UTC)
        db.execute(insert(members), [{**dict(each), "created_at": now} for each in added])
        db.execute(insert(member_keys), [_link_key(signer, each) for each in added])
    return added


def change_member(db: Connection, signer: Signer, member: Member, **values: object) -> Member:
    """Dropping revokes the link and keeps the work. One who comes back has a new link."""
    if values:
        db.execute(update(members).filter_by(id=member.id).values(values))
    changed = records.member(db, member.class_id, member.id)
    if changed.dropped == member.dropped:
        return changed
    for assignment in records.assignments_of(db, member.class_id):
        scores.settle(db, assignment.id, member.id)
    return renew_link(db, signer, changed)


def renew_link(db: Connection, signer: Signer, member: Member) -> Member:
    """The old link stops working, with every browser and attempt's token that came of it."""
    db.execute(update(members).filter_by(id=member.id).values(link_salt=new_id()))
    db.execute(delete(member_keys).filter_by(member_id=member.id))
    own = select(class_attempts.c.attempt_id).filter_by(member_id=member.id)
    for id in db.scalars(own).all():
        void_token(db, id)
    renewed = records.member(db, member.class_id, member.id)
    if not renewed.dropped:
        db.execute(insert(member_keys), _link_key(signer, renewed))
    return renewed


def set_token(db: Connection, attempt_id: str, token: str) -> None:
    db.execute(update(attempts).filter_by(id=attempt_id).values(token_hash=hashed(token)))


def void_token(db: Connection, attempt_id: str) -> None:
    set_token(db, attempt_id, new_token())


def personal_path(signer: Signer, member: Member) -> str:
    return f"/enter#{_personal(signer, member)}"


def join_path(signer: Signer, taught: Class) -> str:
    return f"/join#{signer.secret('join', taught.join_salt)}"


def _personal(signer: Signer, member: Member) -> str:
    return signer.secret("member", member.id + member.link_salt)


def _link_key(signer: Signer, member: Member) -> dict[str, str]:
    return {"hash": hashed(_personal(signer, member)), "member_id": member.id}


def _join_link(signer: Signer) -> dict[str, str]:
    salt = new_id()
    return {"join_salt": salt, "join_hash": hashed(signer.secret("join", salt))}
