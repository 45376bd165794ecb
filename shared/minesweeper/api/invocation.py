"""Invoking a route over any transport: authenticate, validate, budget, log and map errors."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias

from minesweeper.api import telemetry
from minesweeper.api.problems import INTERNAL, problem_of
from minesweeper.api.requests import InputT, validate
from minesweeper.api.route import Access, Route
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Refusal, Unauthorized
from minesweeper.service.ids import is_id
from minesweeper.service.players import access_tokens
from minesweeper.storage.dynamo.client import shared_budget

Body: TypeAlias = Mapping[str, Any] | None


class Call(NamedTuple):
    """What a transport found in its message. Nothing in it has been checked yet."""

    request_id: str
    address: str
    path_id: str
    read_token: Callable[[], str]
    """Raises Unauthorized, saying how this transport takes a token."""
    read_input: Callable[[], Any]
    """Called only once the caller is known."""
    idempotency_key: str = ""
    identity: tuple[str, str] | None = None
    """The issuer and subject that the gateway's authorizer has verified."""
    connection_id: str = ""
    max_cells: int | None = None
    """The largest board whose replies this transport can carry."""


class Response(NamedTuple):
    status: int
    body: Body
    headers: Mapping[str, str]


@dataclass(slots=True)
class Request(Generic[InputT]):
    backend: Backend
    call: Call
    input: InputT
    player_id: str
    """Empty where the route does not demand an access token."""
    metrics: dict[str, int]
    status: int
    """Of the reply. It starts as the route's, and a handler may change it."""
    reply_headers: dict[str, str] = field(default_factory=dict)

    @property
    def path_id(self) -> str:
        return self.call.path_id

    @property
    def identity(self) -> tuple[str, str]:
        return _identity(self.call)

    def caller_if_known(self) -> str:
        """For a route where a token is optional: its player's id, or nothing for a bad one."""
        with suppress(Unauthorized):
            return _authenticate(Access.PLAYER, self.call, self.backend)
        return ""


def invoke(
    route: Route[InputT], handle: Callable[[Request[InputT]], Body], call: Call, backend: Backend
) -> Response:
    began = time.perf_counter()
    facts: dict[str, object] = {"request_id": call.request_id}
    if is_id(call.path_id):
        facts[route.id_name] = call.path_id
    metrics: dict[str, int] = {}
    log = telemetry.logger().info
    try:
        with shared_budget():
            if player_id := _authenticate(route.access, call, backend):
                facts["player_id"] = player_id
            if route.access is Access.MODERATOR:
                # Imported here so that a move's cold start does not load the store of players.
                from minesweeper.service.players.roles import require_moderator

                require_moderator(backend, player_id)
            given = validate(route.takes, call.read_input())
            request = Request(backend, call, given, player_id, metrics, route.status)
            body = handle(request)
            response = Response(request.status, body, request.reply_headers)
    except Exception as error:
        problem, headers = problem_of(error, call.request_id)
        response = Response(problem["status"], problem, headers)
        facts["code"] = problem["code"]
        if problem["status"] == INTERNAL.status:
            telemetry.logger().exception("Unexpected error", extra=facts)
        elif not isinstance(error, Refusal):
            log, facts["cause"] = telemetry.logger().warning, str(error)
    facts["status"] = response.status
    facts["ms"] = round((time.perf_counter() - began) * 1000, 1)
    if metrics:
        telemetry.emit(metrics, {"message": route.key, **facts})
    else:
        log(route.key, extra=facts)
    return response


def _authenticate(access: Access, call: Call, backend: Backend) -> str:
    if access in (Access.PLAYER, Access.MODERATOR):
        return access_tokens.player_id_of(backend, call.read_token())
    if access is Access.ACCOUNT:
        _identity(call)
    return ""


def _identity(call: Call) -> tuple[str, str]:
    if call.identity is None:
        raise Unauthorized("No identity provider of this server has verified the bearer.")
    return call.identity
