"""The AsyncAPI document of the WebSocket, made from the same rows and models as the OpenAPI one."""

from __future__ import annotations

from typing import Any

from minesweeper.api.problems import Problem
from minesweeper.api.reference.descriptions import describe_route, unwrapped
from minesweeper.api.reference.examples import BODY_EXAMPLES, FIELD_EXAMPLES
from minesweeper.api.reference.openapi import LICENSE, error_codes, schemas_of
from minesweeper.api.reference.schemas import Schema, reference
from minesweeper.api.requests import Nothing
from minesweeper.api.route import Access, Route
from minesweeper.api.routes import ALL_ROUTES
from minesweeper.api.socket.adapter import MAX_CELLS, MAX_ID_LENGTH, MAX_MESSAGE_BYTES

_CONVENTIONS = f"""\
The socket carries moves with less overhead than HTTP, and pushes changes of a match. Its address is
`socket_url` in `GET /v1/config`. Connecting takes no token: each message brings its own.

A message is a JSON object of up to {MAX_MESSAGE_BYTES // 1024} KiB, sent as text. Its `type` names
a route, which `x-route` gives; `openapi.json`, beside this document, has the conventions for all
of them. Retries are as safe as over HTTP, so a move whose reply was lost can be sent again on
either. A board of over {MAX_CELLS:,} cells gets 422: play it over HTTP.

Messages may be handled in any order, so send batches with `after`, or else wait for a move's reply
before sending the next.
"""
_ID_TYPES = [{"type": "number"}, {"type": "string", "maxLength": MAX_ID_LENGTH}]
_REQUEST_ID = {"anyOf": _ID_TYPES, "description": "Your own, which comes back in the reply."}
_REPLY_ID = {
    "anyOf": [*_ID_TYPES, {"type": "null"}],
    "description": "The request's `id`. Null if it had none, or if that could not be read.",
}
_CORRELATED = {"correlationId": {"location": "$message.payload#/id"}}
_CHANNEL = {"$ref": "#/channels/socket"}
_ERRORS = ("problem", "gateway_message")


def document() -> dict[str, Any]:
    routes = {
        route.message: route for route in ALL_ROUTES if route.message and not route.is_socket_event
    }
    messages: dict[str, Any] = {}
    operations = {}
    for kind, route in routes.items():
        messages |= {kind: _request(kind, route), f"{kind}_reply": _success(kind, route)}
        operations[kind] = _operation(kind, route)
    messages |= {"problem": _problem(), "gateway_message": _gateway_message(), "match": _push()}
    operations["push_match"] = {
        "action": "send",
        "channel": _CHANNEL,
        "summary": "A change of the match that this socket watches",
        "description": "Pushes can be late, merged, repeated or lost: keep the highest `revision`.",
        "messages": _references("match"),
    }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Minesweeper's WebSocket",
            "version": "1",
            "description": unwrapped(_CONVENTIONS),
            "license": {"name": LICENSE, "url": f"https://spdx.org/licenses/{LICENSE}.html"},
        },
        "defaultContentType": "application/json",
        "channels": {"socket": {"messages": messages}},
        "operations": operations,
        "components": {"schemas": _as_draft_7(_used_by(messages, schemas_of(routes.values())))},
    }


def _operation(kind: str, route: Route[Any]) -> dict[str, Any]:
    codes = ", ".join(f"`{code}`" for code in sorted(error_codes(route) | {"invalid_request"}))
    origin = "Only the socket has it." if route.socket_only else f"It is `{route.key}`."
    return {
        # AsyncAPI speaks from the server's side.
        "action": "receive",
        "channel": _CHANNEL,
        "summary": route.summary,
        "description": f"{origin} {describe_route(route)}\n\nErrors: {codes}.",
        "x-route": route.key,
        "messages": _references(kind),
        "reply": {"channel": _CHANNEL, "messages": _references(f"{kind}_reply", *_ERRORS)},
    }


def _request(kind: str, route: Route[Any]) -> dict[str, Any]:
    fields: dict[str, Schema] = {"type": {"const": kind}, "id": _REQUEST_ID}
    optional = {"id"}
    example: dict[str, Any] = {"type": kind, "id": 7}
    if route.access is not Access.PUBLIC:
        fields["token"] = {"type": "string", "description": "A session's `access_token`."}
        example["token"] = "the-access-token"
    if route.access is Access.OPTIONAL:
        optional.add("token")
    if route.id_name:
        fields[route.id_name] = {"type": "string"}
        example[route.id_name] = FIELD_EXAMPLES["id"]
    if route.takes is not Nothing:
        fields["body"] = reference(route.takes.__name__)
        example["body"] = next(iter(BODY_EXAMPLES[route.name].values()))
    return {
        "summary": route.summary,
        **_CORRELATED,
        "payload": _object(fields, *optional) | {"additionalProperties": False},
        "examples": [{"payload": example}],
    }


def _success(kind: str, route: Route[Any]) -> dict[str, Any]:
    body = reference(route.reply.__name__) if route.reply else {"type": "null"}
    return _reply(f"The answer to `{kind}`", status={"const": route.status}, body=body)


def _problem() -> dict[str, Any]:
    return _reply(
        "A refusal or a failure. The socket stays open",
        status={"type": "integer", "minimum": 400, "description": "As over HTTP."},
        body=reference(Problem.__name__),
        retry_after={
            "type": "integer",
            "description": "With 429 and 503: seconds to wait, as `Retry-After` gives over HTTP.",
        },
    )


def _reply(summary: str, **fields: Schema) -> dict[str, Any]:
    payload = _object({"type": {"const": "reply"}, "id": _REPLY_ID, **fields}, "retry_after")
    return {"summary": summary, **_CORRELATED, "payload": payload}


def _gateway_message() -> dict[str, Any]:
    return {
        "summary": "On AWS, a message was throttled or its function failed. Send it again",
        "description": "It has no `type` or `id`.",
        "payload": reference("GatewayMessage"),
    }


def _push() -> dict[str, Any]:
    payload = _object({"type": {"const": "match"}, "match": reference("Match")})
    return {"summary": "The match as a spectator sees it, without `me`", "payload": payload}


def _object(fields: dict[str, Schema], *optional: str) -> Schema:
    required = [name for name in fields if name not in optional]
    return {"type": "object", "properties": fields, "required": required}


def _references(*messages: str) -> list[dict[str, str]]:
    return [{"$ref": f"{_CHANNEL['$ref']}/messages/{name}"} for name in messages]


def _used_by(messages: dict[str, Any], schemas: dict[str, Schema]) -> dict[str, Schema]:
    """Without the shared enums that no message refers to."""
    text = str([messages, schemas])
    return {name: it for name, it in schemas.items() if repr(reference(name)["$ref"]) in text}


def _as_draft_7(part: Any) -> Any:
    """AsyncAPI's JSON Schema is older: it has no `prefixItems`, and ignores what is by a `$ref`."""
    if isinstance(part, list):
        return [_as_draft_7(item) for item in part]
    if not isinstance(part, dict):
        return part
    older = {"items" if k == "prefixItems" else k: _as_draft_7(v) for k, v in part.items()}
    if "$ref" in older and len(older) > 1:
        older["allOf"] = [{"$ref": older.pop("$ref")}]
    return older
