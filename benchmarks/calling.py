"""Calling a route's handler as the gateway would."""

from __future__ import annotations

import json
from typing import Any

from minesweeper.api.route import Route
from minesweeper.service.backend import Backend
from minesweeper_app.local.functions import load
from minesweeper_app.local.gateway.events import gateway_event


def event_for(
    route: Route[Any], token: str = "", body: object = None, query: str = "", **in_path: str
) -> dict[str, Any]:
    path = route.path.format(**in_path)
    headers = [
        (b"content-type", b"application/json"),
        (b"authorization", f"Bearer {token}".encode()),
    ]
    scope = {
        "method": route.method,
        "path": path,
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "headers": headers,
        "http_version": "1.1",
    }
    content = b"" if body is None else json.dumps(body).encode()
    return gateway_event(scope, content, route.key, in_path, "benchmark")


def call(backend: Backend, route: Route[Any], *given: Any, **named: Any) -> Any:
    result = load(route.name)(event_for(route, *given, **named), backend)
    assert result["statusCode"] == route.status, result
    return json.loads(result["body"])
