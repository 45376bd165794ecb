"""The functions that the two gateways call."""

from __future__ import annotations

from aws_cdk import aws_lambda as lambda_

from infra.api.accounts import IdentityProvider
from infra.functions.handlers import Handlers
from infra.settings import StackSettings
from minesweeper.api.functions import ROUTE_FUNCTIONS, RouteFunction
from minesweeper.service.settings import HOLD_UNDER_VARIABLE

TIMEOUT_SECONDS = 10


def add_route_functions(
    handlers: Handlers, settings: StackSettings, provider: IdentityProvider
) -> dict[str, lambda_.Function]:
    """By name. A function's role and environment hold what any of its routes needs."""

    def add(function: RouteFunction) -> lambda_.Function:
        routes = function.routes
        environment: dict[str, str] = {}
        if any(route.needs_sign_in for route in routes):
            environment |= provider.variables
        if any(route.needs_hold_times for route in routes):
            environment[HOLD_UNDER_VARIABLE] = settings.hold_under
        first = routes[0]
        return handlers.add(
            function.name,
            function.module,
            first.key if first.own_function else f"The routes of {first.subject}",
            [grant for route in routes for grant in route.grants],
            seconds=TIMEOUT_SECONDS,
            imports=[route.module for route in routes],
            needs_key=any(route.needs_key for route in routes),
            environment=environment,
        )

    return {function.name: add(function) for function in ROUTE_FUNCTIONS}
