"""Routes for classes, their staff and their members."""

import asyncio

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from checker.grading.roster import BadRoster, read_roster
from web.accounts import invitations
from web.api.files import download
from web.api.teaching import views
from web.api.teaching.access import Instructor, Owner, SignedIn, Staff, StaffMember, Store, Teaching
from web.api.teaching.account_schemas import Link
from web.api.teaching.accounts import link_to
from web.api.teaching.browser import Address
from web.api.teaching.class_schemas import (
    ClassChange,
    ClassSummary,
    ClassView,
    MemberChange,
    MemberView,
    NewClass,
    NewMember,
    RosterReport,
)
from web.classes import assigning, enrolment, exports, records, rosters
from web.classes.records import Member, Person
from web.classes.school import School
from web.errors import Malformed, NotNow
from web.languages import _, translations

router = APIRouter(prefix="/classes")


@router.get("")
async def list_classes(account: SignedIn, store: Store) -> list[ClassSummary]:
    def summaries(db: Connection) -> list[ClassSummary]:
        return [views.class_summary(db, each) for each in records.staffed_by(db, account.id)]

    return await store.read(summaries)


@router.post("", status_code=201)
async def create_class(
    body: NewClass, account: Instructor, school: Teaching, address: Address
) -> ClassView:
    id = await school.database.write(enrolment.create_class, school.signer, account.id, body.title)
    return await _view(school, id, address)


@router.get("/{class_id}")
async def get_class(taught: Staff, school: Teaching, address: Address) -> ClassView:
    return await _view(school, taught.id, address, owner=taught.owner)


@router.patch("/{class_id}")
async def change_class(
    body: ClassChange, taught: Owner, school: Teaching, address: Address
) -> ClassView:
    changes = body.model_dump(exclude_none=True)
    await school.database.write(enrolment.change_class, taught.id, **changes)
    return await _view(school, taught.id, address)


@router.delete("/{class_id}", status_code=204)
async def delete_class(taught: Owner, school: Teaching, discard: bool = False) -> None:
    await school.end(await school.database.write(assigning.disband, taught.id, discard=discard))


@router.post("/{class_id}/join-link")
async def renew_join_link(taught: Owner, school: Teaching, address: Address) -> ClassView:
    await school.database.write(enrolment.renew_join_link, school.signer, taught.id)
    return await _view(school, taught.id, address)


@router.post("/{class_id}/assistants", status_code=201)
async def invite_assistant(taught: Owner, store: Store, address: Address) -> Link:
    return link_to(address, await store.write(invitations.issue, "assistant", None, taught.id))


@router.delete("/{class_id}/assistants/{account_id}", status_code=204)
async def remove_assistant(account_id: str, taught: Owner, store: Store) -> None:
    await store.write(enrolment.remove_assistant, taught.id, account_id)


@router.get("/{class_id}/members")
async def list_members(taught: Staff, store: Store) -> list[MemberView]:
    return _members(await store.read(records.members_of, taught.id, dropped=True))


@router.post("/{class_id}/members", status_code=201)
async def add_member(body: NewMember, taught: Owner, school: Teaching) -> MemberView:
    person = Person(**dict(body))
    added = await school.database.write(rosters.add_one, school.signer, taught.id, person)
    return MemberView(**dict(added))


@router.patch("/{class_id}/members/{member_id}")
async def change_member(
    body: MemberChange, _taught: Owner, member: StaffMember, school: Teaching
) -> MemberView:
    changes = body.model_dump(exclude_none=True)
    changed = await school.database.write(rosters.edit_one, school.signer, member, **changes)
    if changed.dropped:
        await school.shut_out(member)
    return MemberView(**dict(changed))


@router.post("/{class_id}/roster")
async def import_roster(
    request: Request, taught: Owner, school: Teaching, dry_run: bool = False
) -> RosterReport:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise Malformed(_("Send the file itself as the body, not as a form."))
    try:
        listed = [*map(Person.of, await asyncio.to_thread(read_roster, await request.body()))]
    except BadRoster as bad:
        raise Malformed(bad.message.word(translations())) from None
    outcome = await school.database.write(
        rosters.take_in, school.signer, taught.id, listed, dry_run=dry_run
    )
    return RosterReport(
        added=_members(outcome.added),
        updated=_members(outcome.updated),
        unchanged=outcome.unchanged,
        absent=_members(outcome.absent),
    )


@router.get("/{class_id}/links")
async def download_links(taught: Owner, school: Teaching, address: Address) -> Response:
    text = await school.database.read(exports.links, school.signer, taught.id, address)
    return download(text.encode(), "personal-links.csv", "text/csv")


@router.get("/{class_id}/members/{member_id}/link")
async def get_link(_taught: Owner, member: StaffMember, school: Teaching, address: Address) -> Link:
    if member.dropped:
        raise NotNow(_("This student has been dropped, and has no link."))
    return Link(url=address + enrolment.personal_path(school.signer, member))


@router.post("/{class_id}/members/{member_id}/link")
async def renew_link(
    taught: Owner, member: StaffMember, school: Teaching, address: Address
) -> Link:
    renewed = await school.database.write(enrolment.renew_link, school.signer, member)
    await school.shut_out(member)
    return await get_link(taught, renewed, school, address)


async def _view(school: School, id: str, address: str, *, owner: bool = True) -> ClassView:
    return await school.database.read(views.class_view, school.signer, id, address, owner)


def _members(members: list[Member]) -> list[MemberView]:
    return [MemberView(**dict(member)) for member in members]
