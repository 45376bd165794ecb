"""What CloudFront does: the web client's files. And the API's documents and docs."""

from __future__ import annotations

import mimetypes
import os
from functools import cache, partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles

from minesweeper_app import web_files
from minesweeper_app.local.gateway.api_docs import api_docs
from minesweeper_app.web_headers import SECURITY_HEADERS, content_security_policy

_HEADERS = SECURITY_HEADERS | {"Content-Security-Policy": content_security_policy()}
_CACHE_FOR_GOOD = "public, max-age=31536000, immutable"
# A system's own table may lack these or have them wrong, and browsers then refuse the file.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


class StaticSite:
    """The page names the bundles if they are of the present source, and else the source itself."""

    def __init__(self) -> None:
        for suffix, media_type in _TYPES.items():
            mimetypes.add_type(media_type, suffix)
        self._source = StaticFiles(directory=web_files.SOURCE)
        self._bundles = StaticFiles(directory=web_files.BUNDLES, check_dir=False)
        self._bundles_are_fresh = partial(
            web_files.is_built_from, web_files.SOURCE, web_files.BUNDLES
        )

    async def respond(self, request: Request) -> Response | None:
        if request.method not in ("GET", "HEAD"):
            return None
        if response := await self._find(request):
            response.headers.update(_HEADERS)
            response.headers.setdefault("Cache-Control", "no-cache")
        return response or api_docs(request.scope["path"])

    async def _find(self, request: Request) -> Response | None:
        match request.scope["path"]:
            case "/config.json":
                return JSONResponse({"api_url": ""})
            case "/openapi.json" | "/asyncapi.json" as path:
                return JSONResponse(_api_document(path))
            case "/" | "/index.html":
                return await self._page(request)
        name = self._source.get_path(request.scope)
        if not name.startswith(web_files.ASSETS + os.sep):
            return await _file(self._source, name, request)
        if response := await _file(self._bundles, name, request):
            response.headers["Cache-Control"] = _CACHE_FOR_GOOD
        return response

    async def _page(self, request: Request) -> Response | None:
        fresh = await run_in_threadpool(self._bundles_are_fresh)
        if page := await _file(self._bundles if fresh else self._source, "index.html", request):
            # The right page may be the older file, so only the ETag can tell them apart.
            del page.headers["Last-Modified"]
        return page


async def _file(folder: StaticFiles, name: str, request: Request) -> Response | None:
    try:
        return await folder.get_response(name, request.scope)
    except (HTTPException, OSError, ValueError):
        return None


@cache
def _api_document(path: str) -> dict[str, Any]:
    # Slow to build, and seldom asked for.
    from minesweeper.api.reference import asyncapi, openapi

    return openapi.document() if path == "/openapi.json" else asyncapi.document()
