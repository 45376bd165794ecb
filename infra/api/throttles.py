"""How many requests a second each route takes, from all callers together."""

from __future__ import annotations

from typing import Any

from infra.settings import StackSettings
from minesweeper.api.route import Route


def own_rate(route: Route[Any], settings: StackSettings) -> int | None:
    """None where the stage's `throttle` is the route's only limit."""
    if route.key in settings.route_throttles:
        return settings.route_throttles[route.key] if settings.throttle else 0
    if route.max_rate:
        return min(route.max_rate, settings.throttle)
    # A list costs many read units where a move costs one, and far fewer are needed.
    if route.method == "GET":
        rate = settings.public_read_throttle if route.is_public_read else settings.read_throttle
        return min(rate, settings.throttle)
    return None


def rate_of(route: Route[Any], settings: StackSettings) -> int:
    rate = own_rate(route, settings)
    return settings.throttle if rate is None else rate
