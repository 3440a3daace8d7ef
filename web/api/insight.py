"""Routes for the plan view, the graph and the cloud calls."""

import asyncio
import hashlib
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Response
from pydantic import BaseModel

from web.api.access import Attempts, Own
from web.insight.panels import Panels, panels_of
from web.insight.views import CallsView, GraphView, PlanView

router = APIRouter(prefix="/attempts/{id}")


async def _panels(attempt: Own, registry: Attempts) -> Panels:
    return panels_of(await registry.live(attempt.id), registry.site.checks, attempt.id)


OwnPanels = Annotated[Panels, Depends(_panels)]
Known = Annotated[str | None, Header(alias="If-None-Match")]


@router.get("/plan", response_model=PlanView)
async def latest_plan(panels: OwnPanels, known: Known = None) -> Response:
    return await _unless_known(await panels.plan(), known)


@router.get("/graph", response_model=GraphView)
async def graph(
    attempt: Own, registry: Attempts, panels: OwnPanels, known: Known = None
) -> Response:
    stored = (await registry.live(attempt.id)).recorder.latest.files
    return await _unless_known(await panels.graph(stored), known)


@router.get("/calls", response_model=CallsView)
async def cloud_calls(panels: OwnPanels, known: Known = None) -> Response:
    return await _unless_known(await panels.calls(), known)


async def _unless_known(view: BaseModel, known: str | None) -> Response:
    """An open panel asks every second, and mostly nothing has changed."""
    body = (await asyncio.to_thread(view.model_dump_json)).encode()
    headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:32]}"'}
    if known and known.removeprefix("W/") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(body, media_type="application/json", headers=headers)
