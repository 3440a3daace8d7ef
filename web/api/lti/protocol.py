"""The routes that a platform calls, or sends a browser to. They answer with pages, not JSON."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute

from web.api.lti import pages
from web.errors import Declined, NotAllowed
from web.languages import _
from web.lti import launches, platforms
from web.lti.claims import line
from web.lti.launches import Login, State
from web.lti.platforms import KEYS, LAUNCH, LOGIN
from web.lti.tool import Tool

RETURN = "/lti/return"


async def _tool(request: Request) -> Tool:
    tool: Tool = request.app.state.tool
    return tool


Lti = Annotated[Tool, Depends(_tool)]


class _ForPeople(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def explained(request: Request) -> Response:
            try:
                return await handle(request)
            except Declined as error:
                return pages.refusal(str(error))
            except RequestValidationError as error:
                name = error.errors()[0]["loc"][-1]
                return pages.refusal(_("The platform sent no valid {name}.", name=name))

        return explained


router = APIRouter(include_in_schema=False, route_class=_ForPeople)


@router.get(KEYS)
async def key_set(tool: Lti) -> dict[str, object]:
    return await asyncio.to_thread(tool.key.key_set)


@router.get(LOGIN)
async def log_in(login: Annotated[Login, Query()], request: Request, tool: Lti) -> Response:
    platform = await tool.database.read(
        platforms.calling, login.iss, login.client_id, login.lti_deployment_id
    )
    if request.headers.get("sec-fetch-dest") in ("iframe", "frame", "embed", "object"):
        return pages.new_window(f"{LOGIN}?{urlencode(login.model_dump(exclude_defaults=True))}")
    state = State.new(platform)
    response = RedirectResponse(
        launches.authorization_url(platform, login, state, tool.signer), 302
    )
    response.set_cookie(
        state.cookie,
        state.proof(tool.signer),
        int(launches.LIFE.total_seconds()),
        path="/api",
        secure=platform.address.startswith("https"),
        httponly=True,
        samesite="lax",
    )
    return response


@router.post(LOGIN)
async def log_in_by_form(login: Annotated[Login, Form()], request: Request, tool: Lti) -> Response:
    return await log_in(login, request, tool)


@router.post(LAUNCH)
async def launch(
    tool: Lti,
    state: Annotated[str, Form()] = "",
    id_token: Annotated[str, Form()] = "",
    error: Annotated[str, Form()] = "",
) -> Response:
    returned = State.returned(state)
    if error:
        raise NotAllowed(_("The platform did not sign you in: {reason}", reason=line(error)))
    return RedirectResponse(f"/launch#{await tool.launch(returned, id_token)}", 303)


@router.get(RETURN)
async def return_link(ticket: str, tool: Lti) -> Response:
    return pages.reply(*await tool.database.write(launches.take_reply, ticket))


@router.get(pages.SUBMIT)
async def submitting_script() -> Response:
    return Response("document.forms[0].submit();", media_type="text/javascript")
