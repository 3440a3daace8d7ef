"""Who the caller is to a class. A route takes one of these, and so says who may call it."""

from typing import Annotated

from fastapi import Depends, HTTPException
from sqlalchemy import Connection
from starlette.requests import HTTPConnection

from web.accounts.records import Account
from web.api.access import Attempts, Caller, Credential, Memberships
from web.classes import records
from web.classes.records import Assignment, Member, StaffedClass
from web.classes.school import School
from web.errors import NotFound
from web.languages import _
from web.store import attempts
from web.store.attempts import Attempt
from web.store.database import Database


async def _store(registry: Attempts) -> Database:
    return registry.site.database


Store = Annotated[Database, Depends(_store)]


async def _school(connection: HTTPConnection) -> School:
    school: School = connection.app.state.school
    return school


Teaching = Annotated[School, Depends(_school)]


async def signed_in(account: Caller) -> Account:
    if not account:
        raise HTTPException(401, _("Sign in first."), {"WWW-Authenticate": "Bearer"})
    return account


SignedIn = Annotated[Account, Depends(signed_in)]


async def in_person(account: SignedIn, secret: Credential) -> Account:
    """So that a leaked token cannot be turned into access that outlives it."""
    if not (secret or "").startswith("session_"):
        raise HTTPException(403, _("An API token cannot do this. Sign in with your password."))
    return account


InPerson = Annotated[Account, Depends(in_person)]


async def instructor(account: SignedIn) -> Account:
    if account.role == "assistant":
        raise HTTPException(403, _("Only an instructor can do this."))
    return account


async def admin(account: InPerson) -> Account:
    if account.role != "admin":
        raise HTTPException(403, _("Only an admin can do this."))
    return account


Instructor = Annotated[Account, Depends(instructor)]
Admin = Annotated[Account, Depends(admin)]


async def staff(class_id: str, account: SignedIn, store: Store) -> StaffedClass:
    for found in await store.read(records.staffed_by, account.id, class_id):
        return found
    raise NotFound(_("There is no such class, or it is someone else's."))


Staff = Annotated[StaffedClass, Depends(staff)]
"""The class of `{class_id}`, if the caller is its instructor or an assistant."""


async def owner(taught: Staff) -> StaffedClass:
    if not taught.owner:
        raise HTTPException(403, _("Only the class's instructor can do this."))
    return taught


Owner = Annotated[StaffedClass, Depends(owner)]
"""The same, but not for an assistant."""


async def _assignment(assignment_id: str, taught: Staff, store: Store) -> Assignment:
    return await store.read(records.assignment, assignment_id, taught.id)


async def _member(member_id: str, taught: Staff, store: Store) -> Member:
    return await store.read(records.member, taught.id, member_id)


async def _attempt(attempt_id: str, taught: Staff, store: Store) -> Attempt:
    def find(db: Connection) -> Attempt:
        link = records.class_attempt(db, attempt_id)
        if not link or records.assignment(db, link.assignment_id).class_id != taught.id:
            raise NotFound(_("This class has no such attempt."))
        return attempts.get(db, attempt_id)

    return await store.read(find)


StaffAssignment = Annotated[Assignment, Depends(_assignment)]
StaffMember = Annotated[Member, Depends(_member)]
StaffAttempt = Annotated[Attempt, Depends(_attempt)]


async def enrolled(class_id: str, memberships: Memberships) -> Member:
    for member in memberships:
        if member.class_id == class_id:
            return member
    raise NotFound(_("You are not in this class in this browser. Open your personal link."))


Enrolled = Annotated[Member, Depends(enrolled)]
"""The caller, as a member of the class of `{class_id}`."""


async def _assigned(assignment_id: str, member: Enrolled, store: Store) -> Assignment:
    return await store.read(records.assignment, assignment_id, member.class_id)


Assigned = Annotated[Assignment, Depends(_assigned)]
