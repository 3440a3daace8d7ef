"""Routes for signing in, API tokens, accounts and invitations."""

import secrets

from fastapi import APIRouter, HTTPException, Request, Response

from web.accounts import invitations, records
from web.accounts.invitations import Issued
from web.accounts.passwords import hash_password
from web.accounts.records import Account
from web.api.access import SESSION_COOKIE, Caller, Credential
from web.api.teaching.access import (
    Admin,
    InPerson,
    Store,
    Teaching,
)
from web.api.teaching.account_schemas import (
    Acceptance,
    AccountChange,
    AccountView,
    CreatedToken,
    InvitationView,
    Link,
    NewPassword,
    NewToken,
    Secret,
    Session,
    SignIn,
    TokenView,
)
from web.api.teaching.browser import Address, set_cookie
from web.classes.records import class_by_id
from web.classes.school import School
from web.errors import NotAllowed
from web.languages import _

router = APIRouter()

FAMILIAR_COOKIE = "planlab_familiar"


@router.get("/session")
async def get_session(account: Caller, school: Teaching) -> Session:
    return _session(school, account)


@router.post("/session")
async def sign_in(body: SignIn, request: Request, response: Response, school: Teaching) -> Session:
    proof = school.signer.secret("browser", body.username.strip().casefold())
    familiar = secrets.compare_digest(
        request.cookies.get(FAMILIAR_COOKIE, "").encode(), proof.encode()
    )
    if account := await school.gate.admit(body.username, body.password, familiar=familiar):
        return await _begin(school, account, request, response)
    raise HTTPException(401, _("The user name or the password is wrong."))


@router.delete("/session", status_code=204)
async def sign_out(secret: Credential, response: Response, store: Store) -> None:
    await store.write(records.sign_out, secret or "")
    response.delete_cookie(SESSION_COOKIE)


@router.put("/account/password", status_code=204)
async def change_password(
    body: NewPassword, account: InPerson, request: Request, response: Response, school: Teaching
) -> None:
    if not await school.gate.admit(account.username, body.current, familiar=True):
        raise NotAllowed(_("The current password is wrong."))
    hash = await hash_password(body.password)
    await school.database.write(records.set_password, account.id, hash, keep_tokens=True)
    await _begin(school, account, request, response)


@router.get("/account/tokens")
async def list_tokens(account: InPerson, store: Store) -> list[TokenView]:
    return [TokenView(**dict(each)) for each in await store.read(records.tokens_of, account.id)]


@router.post("/account/tokens", status_code=201)
async def create_token(body: NewToken, account: InPerson, store: Store) -> CreatedToken:
    made, secret = await store.write(records.issue, account.id, "token", body.label)
    return CreatedToken(**dict(made), token=secret)


@router.delete("/account/tokens/{token_id}", status_code=204)
async def revoke_token(token_id: str, account: InPerson, store: Store) -> None:
    await store.write(records.revoke, account.id, token_id)


@router.get("/accounts")
async def list_accounts(_admin: Admin, store: Store) -> list[AccountView]:
    return [AccountView(**dict(each)) for each in await store.read(records.everyone)]


@router.patch("/accounts/{account_id}")
async def change_account(
    account_id: str, body: AccountChange, _admin: Admin, store: Store
) -> AccountView:
    changed = await store.write(records.change, account_id, body.role, body.disabled)
    return AccountView(**dict(changed))


@router.post("/accounts/{account_id}/reset", status_code=201)
async def reset_password(account_id: str, _admin: Admin, store: Store, address: Address) -> Link:
    account = await store.read(records.get, account_id)
    return link_to(address, await store.write(invitations.issue, "reset", account.id))


@router.post("/invitations", status_code=201)
async def invite_instructor(_admin: Admin, store: Store, address: Address) -> Link:
    return link_to(address, await store.write(invitations.issue, "instructor"))


@router.post("/invitations/look")
async def look_at_invitation(body: Secret, store: Store) -> InvitationView:
    found = await store.read(invitations.look, body.secret)
    account = await store.read(records.get, found.account_id) if found.account_id else None
    taught = await store.read(class_by_id, found.class_id) if found.class_id else None
    return InvitationView(
        purpose=found.purpose,
        username=account.username if account else None,
        class_title=taught.title if taught else None,
    )


@router.post("/invitations/accept")
async def accept_invitation(
    body: Acceptance, caller: Caller, request: Request, response: Response, school: Teaching
) -> Session:
    # First, so that nobody without a link can keep Argon2 busy.
    await school.database.read(invitations.look, body.secret)
    hash = await hash_password(body.password) if body.password else None
    account = await school.database.write(
        invitations.accept, body.secret, caller, body.username, body.name, hash
    )
    return await _begin(school, account, request, response) if hash else _session(school, account)


def link_to(address: str, issued: Issued) -> Link:
    return Link(url=address + issued.path, expires_at=issued.expires_at)


async def _begin(school: School, account: Account, request: Request, response: Response) -> Session:
    _made, secret = await school.database.write(records.issue, account.id, "session")
    set_cookie(request, response, SESSION_COOKIE, secret, int(records.SESSION.total_seconds()))
    set_cookie(
        request, response, FAMILIAR_COOKIE, school.signer.secret("browser", account.username)
    )
    return _session(school, account)


def _session(school: School, account: Account | None) -> Session:
    return Session(
        account=AccountView(**dict(account)) if account else None,
        practice=school.registry.site.options.practice,
    )
