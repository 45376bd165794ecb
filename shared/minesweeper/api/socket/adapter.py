"""From a WebSocket API event to a call, and from its response to a reply message."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from minesweeper.api import telemetry
from minesweeper.api.body import TooLarge, body_bytes, parse_json
from minesweeper.api.call import Body, Call, Request, Response
from minesweeper.api.invocation import invoke
from minesweeper.api.requests import InputT
from minesweeper.api.route import EVENT_KEYS, Access, Route
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid, Refusal, Unauthorized

# API Gateway's frame. Replies about a board of up to MAX_CELLS fit one too.
MAX_MESSAGE_BYTES = 32 * 1024
MAX_CELLS = 1000
MAX_ID_LENGTH = 128

_FIELDS = ("type", "id", "token", "game_id", "match_id", "body")
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def answer(
    route: Route[InputT],
    handle: Callable[[Request[InputT]], Body],
    event: dict[str, Any],
    backend: Backend,
) -> dict[str, Any]:
    context = event["requestContext"]
    is_message = context.get("eventType") not in EVENT_KEYS
    message, refusal = read_message(event) if is_message else ({}, None)
    size = len((event.get("body") or "").encode(errors="replace"))
    if size > MAX_MESSAGE_BYTES:
        # The gateway bills each 32 KB as a message, which the daily limit would otherwise miss.
        telemetry.emit({"ExtraMessageUnits": (size - 1) // MAX_MESSAGE_BYTES}, {"route": route.key})
    token, path_id = message.get("token"), message.get(route.id_name)

    def read_token() -> str:
        if refusal:
            raise refusal
        if not isinstance(token, str) or not token.strip():
            raise Unauthorized("Send an access token, as the message's `token`.")
        return token.strip()

    def read_input() -> Any:
        if refusal:
            raise refusal
        if is_message and message.get("type") != route.message:
            raise _unknown_type()
        if route.id_name and not isinstance(path_id, str):
            raise Invalid((route.id_name, "is required, and must be a string"))
        return {} if message.get("body") is None else message["body"]

    if route.access is Access.OPTIONAL and token is not None:
        # Ignoring a bad token would turn a player into a spectator, without a word.
        route = replace(route, access=Access.PLAYER)
    call = Call(
        context.get("requestId", ""),
        (context.get("identity") or {}).get("sourceIp", ""),
        path_id.strip() if isinstance(path_id, str) else "",
        read_token,
        read_input,
        connection_id=context["connectionId"],
        max_cells=MAX_CELLS,
    )
    response = invoke(route, handle, call, backend)
    if response.status >= 500:
        # The gateway sees only a message that was answered.
        telemetry.emit({"SocketErrors": 1}, {"request_id": call.request_id, "route": route.key})
    return {"statusCode": 200, "body": reply_text(message, response)}


def read_message(event: dict[str, Any]) -> tuple[dict[str, Any], Refusal | None]:
    """As much as could be read, so that even a refusal can name the message's id."""
    too_large = TooLarge(f"A message may hold {MAX_MESSAGE_BYTES // 1024} KiB.")
    try:
        data = body_bytes(event)
        message = parse_json(data)
    except Refusal as refusal:
        return {}, too_large if len(event["body"]) > MAX_MESSAGE_BYTES else refusal
    if not isinstance(message, dict):
        return {}, Invalid(("message", "must be a JSON object"))
    if not _is_id(message.get("id")):
        return {}, Invalid(
            ("id", f"must be a number, or a string of up to {MAX_ID_LENGTH} characters")
        )
    if len(data) > MAX_MESSAGE_BYTES:
        return message, too_large
    for name in message:
        if name not in _FIELDS:
            why = f"is not a known field; the fields are {', '.join(_FIELDS)}"
            return message, Invalid((repr(name[:64])[1:-1], why))
    return message, None


def reply_text(message: dict[str, Any], response: Response) -> str:
    status, body, headers = response
    reply = {"type": "reply", "id": message.get("id"), "status": status, "body": body}
    if "retry-after" in headers:
        reply["retry_after"] = int(headers["retry-after"])
    return _to_json(reply)


def push_text(match: Body) -> str:
    return _to_json({"type": "match", "match": match})


def _is_id(given: object) -> bool:
    if isinstance(given, float):
        return math.isfinite(given)
    if isinstance(given, str):
        return len(given) <= MAX_ID_LENGTH
    return given is None or isinstance(given, int)


def _unknown_type() -> Invalid:
    # Not at the top, as it loads every subject's rows.
    from minesweeper.api.routes import SOCKET_ROUTES

    types = ", ".join(sorted(key for key in SOCKET_ROUTES if not key.startswith("$")))
    return Invalid(("type", f"must be one of {types}"))
