"""HTTP to API Gateway's events (HTTP API, payload 2.0), and a function's result back to HTTP."""

from __future__ import annotations

import base64
import contextlib
import time
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl

from starlette.responses import JSONResponse, Response
from starlette.types import Scope

_TEXT_TYPES = ("text/", "application/json", "application/javascript", "application/xml")


def address_of(scope: Scope) -> str:
    """Behind a trusted proxy, uvicorn has put the visitor's here."""
    return str(scope["client"][0]) if scope.get("client") else "127.0.0.1"


def gateway_event(
    scope: Scope, body: bytes, route_key: str, parameters: Mapping[str, str], request_id: str
) -> dict[str, Any]:
    headers = _joined((k.decode("latin-1"), v.decode("latin-1")) for k, v in scope["headers"])
    query = scope["query_string"].decode("latin-1")
    address = address_of(scope)
    headers |= {"x-forwarded-for": address, "x-forwarded-proto": scope.get("scheme", "http")}
    now = time.time()
    event: dict[str, Any] = {
        "version": "2.0",
        "routeKey": route_key,
        "rawPath": scope["raw_path"].decode("latin-1"),
        "rawQueryString": query,
        "headers": headers,
        "requestContext": {
            "accountId": "000000000000",
            "apiId": "local",
            "domainName": headers.get("host", "localhost"),
            "domainPrefix": "local",
            "http": {
                "method": scope["method"],
                "path": scope["path"],
                "protocol": f"HTTP/{scope['http_version']}",
                "sourceIp": address,
                "userAgent": headers.get("user-agent", ""),
            },
            "requestId": request_id,
            "routeKey": route_key,
            "stage": "$default",
            "time": time.strftime("%d/%b/%Y:%H:%M:%S +0000", time.gmtime(now)),
            "timeEpoch": int(now * 1000),
        },
        "isBase64Encoded": False,
    }
    # The gateway leaves out what is empty.
    if cookies := headers.pop("cookie", None):
        event["cookies"] = cookies.split("; ")
    if values := _joined(parse_qsl(query, keep_blank_values=True)):
        event["queryStringParameters"] = values
    if parameters:
        event["pathParameters"] = dict(parameters)
    if body:
        event |= _encoded(body, headers.get("content-type", ""))
    return event


def http_response(result: Mapping[str, Any]) -> Response:
    body = result.get("body") or ""
    content = base64.b64decode(body) if result.get("isBase64Encoded") else body
    return Response(content, result["statusCode"], result.get("headers"))


def too_many_requests() -> Response:
    return JSONResponse({"message": "Too Many Requests"}, 429, {"retry-after": "1"})


def _joined(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(name, []).append(value)
    return {name: ",".join(each) for name, each in values.items()}


def _encoded(body: bytes, content_type: str) -> dict[str, Any]:
    if content_type.lower().startswith(_TEXT_TYPES):
        with contextlib.suppress(UnicodeDecodeError):
            return {"body": body.decode()}
    return {"body": base64.b64encode(body).decode(), "isBase64Encoded": True}
