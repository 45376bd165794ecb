"""The adapter between a gateway event (HTTP API, payload v2) and a handler."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias

from minesweeper.api import telemetry
from minesweeper.api.body import body_bytes, parse_json
from minesweeper.api.problems import INTERNAL, problem_of
from minesweeper.api.requests import InputT, validate
from minesweeper.api.routes import Access, Route
from minesweeper.service.backend import Backend, deployed
from minesweeper.service.errors import Refusal, Unauthorized
from minesweeper.service.ids import is_id
from minesweeper.service.players import access_tokens
from minesweeper.storage.dynamo.client import INTERACTIVE, shared_budget

Event: TypeAlias = dict[str, Any]
Reply: TypeAlias = Mapping[str, Any] | None

_HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(slots=True)
class Request(Generic[InputT]):
    backend: Backend
    event: Event
    input: InputT
    player_id: str
    """Empty where the route does not demand an access token."""
    metrics: dict[str, int]
    reply_headers: dict[str, str] = field(default_factory=dict)

    @property
    def game_id(self) -> str:
        return _game_id(self.event)

    @property
    def address(self) -> str:
        return str(self.event["requestContext"]["http"]["sourceIp"])

    @property
    def identity(self) -> tuple[str, str]:
        """The issuer and subject that the gateway's authorizer vouches for."""
        claims = _claims(self.event)
        return claims["iss"], claims["sub"]

    def caller_if_known(self) -> str:
        """For a route where a token is optional: its player's id, or nothing for a bad one."""
        with suppress(Unauthorized):
            return _caller(Access.PLAYER, self.event, self.backend)
        return ""

    def header(self, name: str) -> str:
        return _header(self.event, name)


@dataclass(frozen=True)
class Endpoint(Generic[InputT]):
    route: Route[InputT]
    handle: Callable[[Request[InputT]], Reply]

    def __call__(self, event: Event, context: object) -> Event:
        """Lambda's entry point."""
        return self.invoke(event, deployed(INTERACTIVE))

    def invoke(self, event: Event, backend: Backend) -> Event:
        began = time.perf_counter()
        request_id = event["requestContext"].get("requestId", "")
        facts: dict[str, object] = {"request_id": request_id}
        if is_id(game_id := _game_id(event)):
            facts["game_id"] = game_id
        metrics: dict[str, int] = {}
        log = telemetry.logger().info
        try:
            with shared_budget():
                response = self._answer(event, backend, facts, metrics)
        except Exception as error:
            problem, headers = problem_of(error, request_id)
            response = _response(problem["status"], headers, problem)
            facts["code"] = problem["code"]
            if problem["status"] == INTERNAL.status:
                telemetry.logger().exception("Unexpected error", extra=facts)
            elif not isinstance(error, Refusal):
                log, facts["cause"] = telemetry.logger().warning, str(error)
        facts["status"] = response["statusCode"]
        facts["ms"] = round((time.perf_counter() - began) * 1000, 1)
        if metrics:
            telemetry.emit(metrics, {"message": self.route.key, **facts})
        else:
            log(self.route.key, extra=facts)
        return response

    def _answer(
        self, event: Event, backend: Backend, facts: dict[str, object], metrics: dict[str, int]
    ) -> Event:
        route = self.route
        if player_id := _caller(route.access, event, backend):
            facts["player_id"] = player_id
        data = body_bytes(event)
        given = parse_json(data) if route.has_body else _parameters(route, event)
        request = Request(backend, event, validate(route.takes, given), player_id, metrics)
        reply = self.handle(request)
        return _response(route.status, request.reply_headers, reply)


def endpoint(
    route: Route[InputT],
) -> Callable[[Callable[[Request[InputT]], Reply]], Endpoint[InputT]]:
    return lambda handle: Endpoint(route, handle)


def _caller(access: Access, event: Event, backend: Backend) -> str:
    if access is Access.PLAYER:
        return access_tokens.player_id_of(backend, _bearer(event))
    if access is Access.ACCOUNT and not {"iss", "sub"} <= _claims(event).keys():
        raise Unauthorized("No identity provider of this server vouches for the bearer.")
    return ""


def _bearer(event: Event) -> str:
    words = _header(event, "authorization").split()
    if len(words) != 2 or words[0].lower() != "bearer":
        raise Unauthorized("Send an access token, as `Authorization: Bearer <access_token>`.")
    return words[1]


def _header(event: Event, name: str) -> str:
    return str((event.get("headers") or {}).get(name, "")).strip()


def _claims(event: Event) -> dict[str, str]:
    authorizer = event["requestContext"].get("authorizer") or {}
    return (authorizer.get("jwt") or {}).get("claims") or {}


def _game_id(event: Event) -> str:
    return str((event.get("pathParameters") or {}).get("id", ""))


def _parameters(route: Route[Any], event: Event) -> dict[str, str]:
    given = (event.get("queryStringParameters") or {}) | (event.get("pathParameters") or {})
    return {name: given[name] for name in route.takes.model_fields if given.get(name)}


def _response(status: int, headers: Mapping[str, str], reply: Reply) -> Event:
    if reply is None:
        return {"statusCode": status, "headers": {**_HEADERS, **headers}, "body": ""}
    headers = {**_HEADERS, "content-type": "application/json", **headers}
    return {"statusCode": status, "headers": headers, "body": _to_json(reply)}
