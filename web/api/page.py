"""Serving the built page, which does its own routing."""

from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent.parent / "static"
PAGES = ("/", "/lessons/{id}", "/attempts/{id}")
CLASS_PAGES = (
    "/teach",
    "/teach/{rest:path}",
    "/invitation",
    "/join",
    "/enter",
    "/launch",
    "/classes/{id}",
)


class _Assets(StaticFiles):
    """Their names hold a hash of their content."""

    async def check_config(self) -> None:
        """The API works without a built page."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await self._in_brotli(path, scope) or await super().get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    async def _in_brotli(self, path: str, scope: Scope) -> Response | None:
        """The build keeps a copy of some. Browsers ask for it over HTTPS and on localhost."""
        if "br" not in Headers(scope=scope).get("accept-encoding", "").replace(" ", "").split(","):
            return None
        try:
            response = await super().get_response(f"{path}.br", scope)
        except HTTPException:
            return None
        response.headers.update({"Content-Encoding": "br", "Vary": "Accept-Encoding"})
        return response


class _Index(StaticFiles):
    async def check_config(self) -> None:
        if not (STATIC / "index.html").is_file():
            raise HTTPException(503, "The page has not been built. Install planlab again.")

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response("index.html", scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def page_routes() -> list[BaseRoute]:
    index = GZipMiddleware(_Index(directory=STATIC, check_dir=False))
    assets = GZipMiddleware(_Assets(directory=STATIC / "assets", check_dir=False), compresslevel=6)
    pages = (Route(path, index, methods=["GET"]) for path in (*PAGES, *CLASS_PAGES))
    return [*pages, Mount("/assets", assets)]
