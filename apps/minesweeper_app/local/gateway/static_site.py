"""What CloudFront does: the web client's files. And the API's documents and docs."""

from __future__ import annotations

import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles

from minesweeper_app.local.gateway.api_docs import api_docs
from minesweeper_app.web_headers import SECURITY_HEADERS, content_security_policy

WEB_FOLDER = Path(__file__).parents[2] / "web"

_HEADERS = SECURITY_HEADERS | {
    "Content-Security-Policy": content_security_policy(),
    "Cache-Control": "no-cache",
}
# A system's own table may lack these or have them wrong, and browsers then refuse the file.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


class StaticSite:
    def __init__(self) -> None:
        for suffix, media_type in _TYPES.items():
            mimetypes.add_type(media_type, suffix)
        self._files = StaticFiles(directory=WEB_FOLDER)

    async def respond(self, request: Request) -> Response | None:
        if request.method not in ("GET", "HEAD"):
            return None
        if response := await self._find(request):
            response.headers.update(_HEADERS)
        return response or api_docs(request.scope["path"])

    async def _find(self, request: Request) -> Response | None:
        match request.scope["path"]:
            case "/config.json":
                return JSONResponse({"api_url": ""})
            case "/openapi.json" | "/asyncapi.json" as path:
                return JSONResponse(_api_document(path))
            case "/":
                name = "index.html"
            case _:
                name = self._files.get_path(request.scope)
        try:
            return await self._files.get_response(name, request.scope)
        except (HTTPException, OSError, ValueError):
            return None


@cache
def _api_document(path: str) -> dict[str, Any]:
    # Slow to build, and seldom asked for.
    from minesweeper.api.reference import asyncapi, openapi

    return openapi.document() if path == "/openapi.json" else asyncapi.document()
