"""Invoking a route over any transport: authenticate, validate, budget, log and map errors."""

from __future__ import annotations

import time
from collections.abc import Callable

from minesweeper.api import telemetry
from minesweeper.api.call import Body, Call, Request, Response, authenticate, authorize
from minesweeper.api.problems import INTERNAL, problem_of
from minesweeper.api.requests import InputT, validate
from minesweeper.api.route import Route
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Refusal
from minesweeper.service.ids import is_id
from minesweeper.storage.dynamo.client import shared_budget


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
            if player_id := authenticate(route.access, call, backend):
                facts["player_id"] = player_id
            if route.checks_sign_out:
                authorize(route, call, backend)
            given = validate(route.takes, call.read_input())
            request = Request(backend, call, given, player_id, metrics, route.status)
            body = handle(request)
            response = Response(request.status, body, request.reply_headers)
    except Exception as error:
        problem, headers = problem_of(error, call.request_id)
        response = Response(problem["status"], problem, headers)
        facts["code"] = problem["code"]
        if problem["status"] == INTERNAL.status:
            telemetry.logger().exception("Unexpected error", extra=facts | {"route": route.key})
        elif not isinstance(error, Refusal):
            log, facts["cause"] = telemetry.logger().warning, str(error)
    facts["status"] = response.status
    facts["ms"] = round((time.perf_counter() - began) * 1000, 1)
    if metrics:
        telemetry.emit(metrics, {"message": route.key, **facts})
    else:
        log(route.key, extra=facts)
    return response
