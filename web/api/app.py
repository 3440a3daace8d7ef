"""The FastAPI application, assembled."""

from collections import Counter

from fastapi import APIRouter, FastAPI, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import select

from web.api import (
    attempts,
    editing,
    files,
    insight,
    lessons,
    recovery,
    terminal,
    updates,
    workbench,
)
from web.api.access import Attempts
from web.api.guard import Guard
from web.api.language import Language
from web.api.lti import courses, launches, platforms, protocol
from web.api.page import page_routes
from web.api.problems import explain_failures
from web.api.schemas import Problem
from web.api.teaching import routes as teaching
from web.attempts.registry import Registry
from web.catalogue import Catalogue
from web.classes.school import School
from web.lti.tool import Tool
from web.store import tables

API = "/api/v1"

operations = APIRouter(include_in_schema=False)


@operations.get("/healthz")
async def health(registry: Attempts) -> dict[str, str]:
    await registry.site.database.read(lambda db: db.scalar(select(tables.attempts.c.id).limit(1)))
    return {"status": "ok"}


@operations.get("/metrics")
async def metrics(registry: Attempts) -> Response:
    return Response(generate_latest(registry.site.metrics.registry), media_type=CONTENT_TYPE_LATEST)


def create_app(registry: Registry, catalogue: Catalogue, school: School, tool: Tool) -> FastAPI:
    app = FastAPI(
        title="planlab",
        version="1",
        openapi_url=f"{API}/openapi.json",
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}},
    )
    app.state.registry = registry
    app.state.catalogue = catalogue
    app.state.school = school
    app.state.tool = tool
    app.state.open_sockets = Counter[str]()
    for part in (
        lessons,
        attempts,
        recovery,
        files,
        editing,
        insight,
        workbench,
        updates,
        terminal,
        platforms,
        launches,
        courses,
    ):
        app.include_router(part.router, prefix=API)
    app.include_router(teaching.router, prefix=API)
    app.include_router(protocol.router)
    app.include_router(operations)
    app.router.routes.extend(page_routes())
    explain_failures(app)
    app.add_middleware(Guard, options=registry.site.options)
    app.add_middleware(Language)
    return app
