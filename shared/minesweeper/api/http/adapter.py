"""From an HTTP API event (payload v2) to a call, and from a response to the gateway's result."""

from __future__ import annotations

import json
from typing import Any

from minesweeper.api.body import body_bytes, parse_json
from minesweeper.api.call import Call, Response
from minesweeper.api.route import Route
from minesweeper.service.errors import Unauthorized

_HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def call_of(route: Route[Any], event: dict[str, Any]) -> Call:
    context, headers = event["requestContext"], event.get("headers") or {}
    in_path = event.get("pathParameters") or {}
    claims = ((context.get("authorizer") or {}).get("jwt") or {}).get("claims") or {}

    def read_token() -> str:
        words: list[str] = headers.get("authorization", "").split()
        if len(words) != 2 or words[0].lower() != "bearer":
            raise Unauthorized("Send an access token, as `Authorization: Bearer <access_token>`.")
        return words[1]

    def read_input() -> Any:
        data = body_bytes(event, route.max_body_bytes)
        if route.has_body:
            return parse_json(data)
        given = (event.get("queryStringParameters") or {}) | in_path
        return {name: given[name] for name in route.takes.model_fields if given.get(name)}

    return Call(
        context.get("requestId", ""),
        context.get("http", {}).get("sourceIp", ""),
        in_path.get("id", ""),
        read_token,
        read_input,
        headers.get("idempotency-key", "").strip(),
        (claims["iss"], claims["sub"]) if "iss" in claims and "sub" in claims else None,
    )


def result_of(response: Response) -> dict[str, Any]:
    status, body, headers = response
    if body is None:
        return {"statusCode": status, "headers": {**_HEADERS, **headers}, "body": ""}
    headers = {**_HEADERS, "content-type": "application/json", **headers}
    return {"statusCode": status, "headers": headers, "body": _to_json(body)}
