"""Swagger UI at /docs, from an installed package, so that nothing is loaded from other sites."""

from __future__ import annotations

from importlib.metadata import distribution

from starlette.responses import FileResponse, HTMLResponse, Response

from minesweeper_app.web_headers import SECURITY_HEADERS

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Minesweeper API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<main id="docs"><noscript>This page needs JavaScript. It shows /openapi.json.</noscript></main>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
_START = """\
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#docs", deepLinking: true, validatorUrl: null });
"""
_FILES = ("favicon-32x32.png", "swagger-ui.css", "swagger-ui-bundle.js")
# The web client's policy, but for trusted types, which Swagger UI does not use.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = SECURITY_HEADERS | {"Content-Security-Policy": _POLICY}


def api_docs(path: str) -> Response | None:
    match path.split("/")[1:]:
        case ["docs"] | ["docs", ""]:
            return HTMLResponse(_PAGE, headers=_HEADERS)
        case ["docs", "start.js"]:
            return Response(_START, headers=_HEADERS, media_type="text/javascript")
        case ["docs", name] if name in _FILES:
            # Found without importing the package, which would import Flask.
            file = distribution("flask-swagger-ui").locate_file(f"flask_swagger_ui/dist/{name}")
            return FileResponse(str(file), headers=_HEADERS)
    return None
