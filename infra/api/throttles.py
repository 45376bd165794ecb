"""How many requests a second each route takes, from all callers together."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from infra.settings import DEFAULT_DAILY_LIMIT, StackSettings
from minesweeper.api.route import Route
from minesweeper.api.routes import ROUTES, SOCKET_ROUTES
from minesweeper.storage.spending.stages import Stage

# At the default daily limit. 10,000 Expert games a day are 24 moves a second on average.
MOVE_RATE = 200
ORDINARY_RATE = 25
PUBLIC_READ_RATE = 10
COSTLY_RATE = 5
# A stage's default holds for what has no route: CORS preflights, and perhaps the socket's pushes.
PREFLIGHT_RATE = 100
PUSH_RATE = 500
# All the APIs in an account's region share 10,000. The defaults never add up to more than this.
MOST_IN_ALL = 8_000


def http_throttles(api_id: str, settings: StackSettings) -> Stage:
    return _stage(api_id, "$default", PREFLIGHT_RATE, {r.key: r for r in ROUTES}, settings)


def socket_throttles(api_id: str, name: str, settings: StackSettings) -> Stage:
    return _stage(api_id, name, PUSH_RATE, SOCKET_ROUTES, settings)


def _stage(
    api_id: str, name: str, usual: int, routes: Mapping[str, Route[Any]], settings: StackSettings
) -> Stage:
    """Every route is named, because the gateway keeps a throttle that a deploy leaves out."""
    default = _scaled(usual, settings) if settings.throttle is None else settings.throttle
    return Stage(api_id, name, default, {key: rate_of(r, settings) for key, r in routes.items()})


def rate_of(route: Route[Any], settings: StackSettings) -> int:
    if settings.throttle == 0:
        return 0
    if route.key in settings.route_throttles:
        return settings.route_throttles[route.key]
    if route.max_rate:
        given = None
    elif route.method == "GET":
        given = settings.public_read_throttle if route.is_public_read else settings.read_throttle
    else:
        given = settings.throttle
    rate = _scaled(_usual_rate(route), settings) if given is None else given
    return rate if settings.throttle is None else min(rate, settings.throttle)


def _usual_rate(route: Route[Any]) -> int:
    if route.max_rate:
        return route.max_rate
    if route.costly:
        return COSTLY_RATE
    # What is posted to both gateways is a move.
    if route.method == "POST" and route.message:
        return MOVE_RATE
    return PUBLIC_READ_RATE if route.is_public_read else ORDINARY_RATE


def _scaled(rate: int, settings: StackSettings) -> int:
    in_all = PREFLIGHT_RATE + PUSH_RATE
    in_all += sum(map(_usual_rate, (*ROUTES, *SOCKET_ROUTES.values())))
    return max(1, int(rate * min(settings.daily_limit / DEFAULT_DAILY_LIMIT, MOST_IN_ALL / in_all)))
