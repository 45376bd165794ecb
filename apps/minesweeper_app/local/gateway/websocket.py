"""What API Gateway's WebSocket API does: calling the function that a message's `type` names."""

from __future__ import annotations

import asyncio
import base64
import json
import logging
import secrets
import time
from collections.abc import AsyncIterator
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from starlette.datastructures import Headers
from starlette.websockets import WebSocket, WebSocketDisconnect

from minesweeper.api.call import Response
from minesweeper.api.problems import problem_of
from minesweeper.api.route import DEFAULT_KEY, EVENT_KEYS, MAX_BODY_BYTES
from minesweeper.api.routes import SOCKET_ROUTES
from minesweeper.api.socket.adapter import read_message, reply_text
from minesweeper.service.backend import Backend
from minesweeper.service.callers import Caller, network_of
from minesweeper_app.local import functions
from minesweeper_app.local.gateway.events import address_of, too_many_requests
from minesweeper_app.local.gateway.open_sockets import OPEN_SOCKETS
from minesweeper_app.local.gateway.socket_places import SocketPlaces
from minesweeper_app.local.gateway.turns import Turns

log = logging.getLogger(__name__)

PATH = "/v1/socket"
# One character over the limit is all that the function needs in order to refuse a message.
_ENOUGH = MAX_BODY_BYTES + 1


def socket_url(headers: Headers) -> str:
    """By the name that the caller used. Forging these headers misleads only the forger."""
    first_hop = headers.get("forwarded", "").partition(",")[0]
    pairs = (pair.strip().partition("=") for pair in first_hop.split(";"))
    forwarded = {name.lower(): value.strip('"') for name, _, value in pairs}

    def said(name: str) -> str:
        return forwarded.get(name) or headers.get(f"x-forwarded-{name}", "").split(",")[0].strip()

    scheme = "wss" if said("proto").lower() in ("https", "wss") else "ws"
    return f"{scheme}://{said('host') or headers.get('host', 'localhost')}{PATH}"


def route_key(event: dict[str, Any]) -> str:
    if (kind := event["requestContext"]["eventType"]) in EVENT_KEYS:
        return EVENT_KEYS[kind]
    key = str(read_message(event)[0].get("type"))
    return key if key in SOCKET_ROUTES and not SOCKET_ROUTES[key].is_socket_event else DEFAULT_KEY


class SocketGateway:
    def __init__(self, backend: Backend, threads: Executor, turns: Turns, most: int) -> None:
        self._backend = backend
        self._threads = threads
        self._turns = turns
        self._places = SocketPlaces(most)
        self._functions = {key: functions.load(route.name) for key, route in SOCKET_ROUTES.items()}

    async def serve(self, socket: WebSocket) -> None:
        connection = _Connection(socket)
        place = network_of(connection.address), socket.state.transport
        if socket.scope["path"] != PATH:
            await socket.close()
            return
        if not self._places.take(*place):
            await socket.send_denial_response(too_many_requests())
            return
        pushing, heard = asyncio.create_task(connection.send_pushes()), False
        # Cancelled: the server is stopping, and has waited long enough.
        with suppress(asyncio.CancelledError):
            try:
                await self._answer(connection.event("CONNECT"), connection.address)
                await socket.accept()
                with OPEN_SOCKETS.registered(connection.id, connection.push):
                    # The next is not read until this one is answered, so none piles up here.
                    async for event in connection.messages():
                        heard = True
                        self._places.heard(*place)
                        await connection.send(await self._answer(event, connection.address))
            finally:
                pushing.cancel()
                self._places.free(*place)
            if heard:
                await self._answer(connection.event("DISCONNECT"), connection.address)

    async def _answer(self, event: dict[str, Any], address: str) -> str:
        token = read_message(event)[0].get("token") if "body" in event else None
        async with self._turns.turn(Caller.of(token if isinstance(token, str) else "", address)):
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._invoke, event)

    def _invoke(self, event: dict[str, Any]) -> str:
        began, context = time.perf_counter(), event["requestContext"]
        context["routeKey"] = key = route_key(event)
        try:
            reply: str = self._functions[key](event, self._backend)["body"]
        except Exception as error:
            log.error("%s raised %s (request %s)", key, type(error).__name__, context["requestId"])
            reply = _refusal(event, error)
        if log.isEnabledFor(logging.INFO) and key not in ("ping", *EVENT_KEYS.values()):
            ms = (time.perf_counter() - began) * 1e3
            log.info("%d %4.0f ms  SOCKET %s", json.loads(reply)["status"], ms, key)
        return reply


class _Connection:
    def __init__(self, socket: WebSocket) -> None:
        self.id = secrets.token_urlsafe(12)
        self.address = address_of(socket.scope)
        self._socket = socket
        self._loop = asyncio.get_running_loop()
        # Only the newest push is kept, so a socket that does not read costs no memory.
        self._push = ""
        self._has_push = asyncio.Event()

    def event(self, kind: str) -> dict[str, Any]:
        context = {
            "eventType": kind,
            "connectionId": self.id,
            "requestId": secrets.token_urlsafe(12),
            "identity": {"sourceIp": self.address},
            "apiId": "local",
        }
        return {"requestContext": context, "isBase64Encoded": False}

    async def messages(self) -> AsyncIterator[dict[str, Any]]:
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            event = self.event("MESSAGE")
            if frame.get("text") is not None:
                event["body"] = frame["text"][:_ENOUGH]
            else:
                event["body"] = base64.b64encode(frame["bytes"][:_ENOUGH]).decode()
                event["isBase64Encoded"] = True
            yield event

    def push(self, text: str) -> None:
        self._push = text
        # The loop may have closed since the socket was looked up.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._has_push.set)

    async def send_pushes(self) -> None:
        while await self._has_push.wait():
            self._has_push.clear()
            await self.send(self._push)

    async def send(self, text: str) -> None:
        """To a closed socket it sends nothing: `messages` is about to end."""
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.send_text(text)


def _refusal(event: dict[str, Any], error: Exception) -> str:
    problem, headers = problem_of(error, event["requestContext"]["requestId"])
    return reply_text(read_message(event)[0], Response(problem["status"], problem, headers))
