"""What API Gateway does: CORS, finding the route, and calling its function."""

from __future__ import annotations

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import compile_path
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from minesweeper.api.http import cors
from minesweeper.api.route import Route
from minesweeper.api.routes import ROUTES
from minesweeper.service.backend import Backend
from minesweeper.service.callers import Caller
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.games import games
from minesweeper_app.local import functions
from minesweeper_app.local.gateway import turns
from minesweeper_app.local.gateway.events import (
    address_of,
    gateway_event,
    http_response,
    too_many_requests,
)
from minesweeper_app.local.gateway.static_site import StaticSite
from minesweeper_app.local.gateway.turns import Turns
from minesweeper_app.local.gateway.websocket import SocketGateway, socket_url

log = logging.getLogger(__name__)

_REFUSAL_SECONDS = 0.25
_NO_STORE = {"cache-control": "no-store"}
_CORS = {"access-control-allow-origin": "*"}
_CORS_REPLY = _CORS | {"access-control-expose-headers": ",".join(cors.EXPOSED_HEADERS).lower()}
_CORS_PREFLIGHT = _CORS | {
    "access-control-allow-methods": ",".join(cors.METHODS),
    "access-control-allow-headers": ",".join(cors.REQUEST_HEADERS).lower(),
    "access-control-max-age": str(cors.MAX_AGE_SECONDS),
}


class Gateway:
    """An ASGI application. What is not a route of the API is looked for in the site."""

    def __init__(self, backend: Backend, threads: Executor, most_sockets: int) -> None:
        self._backend = backend
        self._threads = threads
        self._site = StaticSite()
        self._ordinary, self._costly = Turns(turns.ORDINARY), Turns(turns.COSTLY)
        self._sockets = SocketGateway(backend, threads, self._ordinary, most_sockets)
        # As in the gateway, a fixed path wins over one with a parameter.
        routes = sorted(ROUTES, key=lambda route: route.path.count("{"))
        self._routes = [(route, compile_path(route.path)[0]) for route in routes]
        self._functions = {route.key: functions.load(route.name) for route in ROUTES}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._sockets.serve(WebSocket(scope, receive, send))
            return
        request = Request(scope, receive)
        from_a_page = "origin" in request.headers
        if request.method == "OPTIONS" and from_a_page:
            response = Response(status_code=204, headers=_CORS_PREFLIGHT)
        else:
            try:
                response = await self._respond(request)
            except ClientDisconnect:
                return
            except asyncio.CancelledError:
                # The server is stopping and has waited long enough for this request.
                response = JSONResponse({"message": "Service Unavailable"}, 503)
            if from_a_page:
                response.headers.update(_CORS_REPLY)
        await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        # Before decoding, so that %2F stays within one segment.
        path = request.scope["raw_path"].decode("latin-1")
        for route, pattern in self._routes:
            if route.method == request.method and (found := pattern.match(path)):
                parameters = {name: unquote(value) for name, value in found.groupdict().items()}
                # The body first, so that a slow sender does not hold a turn.
                body = await _enough_of_the_body(request, route.max_body_bytes)
                invoke = partial(self._invoke, request, body, route, parameters)
                return await self._in_turn(request, invoke, costly=route.costly)
        if path == "/health" and request.method in ("GET", "HEAD"):
            check = partial(asyncio.get_running_loop().run_in_executor, self._threads, self._health)
            return await self._in_turn(request, check, costly=False)
        return await self._site.respond(request) or JSONResponse({"message": "Not Found"}, 404)

    async def _in_turn(
        self, request: Request, respond: Callable[[], Awaitable[Response]], *, costly: bool
    ) -> Response:
        queue = self._costly if costly else self._ordinary
        token = request.headers.get("authorization", "").rpartition(" ")[2]
        caller = Caller.of(token, address_of(request.scope))
        if not queue.has_room_for(caller):
            # Or a caller who asks again at once would keep the core busy with refusals.
            await asyncio.sleep(_REFUSAL_SECONDS)
            return too_many_requests()
        async with queue.turn(caller):
            # A move counts even if its tab has been closed since.
            if (costly or request.method == "GET") and await request.is_disconnected():
                raise ClientDisconnect
            return await respond()

    def _health(self) -> Response:
        try:
            games.load(self._backend.db, "health")
        except Unavailable:
            return JSONResponse({"status": "unavailable"}, 503, _NO_STORE)
        return JSONResponse({"status": "ok"}, 200, _NO_STORE)

    async def _invoke(
        self, request: Request, body: bytes, route: Route[Any], parameters: dict[str, str]
    ) -> Response:
        key, backend = route.key, self._backend
        if route.needs_socket_url:
            backend = replace(backend, socket_url=socket_url(request.headers))
        began, request_id = time.perf_counter(), secrets.token_urlsafe(12)
        event = gateway_event(request.scope, body, key, parameters, request_id)
        try:
            result = await asyncio.get_running_loop().run_in_executor(
                self._threads, self._functions[key], event, backend
            )
            response = http_response(result)
        except Exception as error:
            log.error("%s raised %s (request %s)", key, type(error).__name__, request_id)
            response = JSONResponse({"message": "Internal Server Error"}, 500)
        response.headers["apigw-requestid"] = request_id
        # The route and not the path: nothing that a caller wrote reaches the log.
        log.info("%d %4.0f ms  %s", response.status_code, (time.perf_counter() - began) * 1e3, key)
        return response


async def _enough_of_the_body(request: Request, limit: int) -> bytes:
    """One byte over the limit is all that the function needs in order to refuse it."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk[: limit + 1 - len(body)]
        if len(body) > limit:
            break
    return bytes(body)
