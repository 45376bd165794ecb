"""The Lambda functions that carry the routes."""

from __future__ import annotations

from typing import Any, NamedTuple

from minesweeper.api.route import Route
from minesweeper.api.routes import ALL_ROUTES


class RouteFunction(NamedTuple):
    name: str
    """Its logical id is made from this, so a new name replaces the function."""
    module: str
    """The module in `minesweeper_functions` whose `handler` Lambda calls."""
    routes: tuple[Route[Any], ...]


def function_of(route: Route[Any]) -> RouteFunction:
    if route.own_function:
        return RouteFunction(route.name, route.module, (route,))
    shared = tuple(r for r in ALL_ROUTES if r.subject == route.subject and not r.own_function)
    return RouteFunction(f"{route.subject}_routes", f"{route.subject}.router", shared)


ROUTE_FUNCTIONS = tuple({f.name: f for f in map(function_of, ALL_ROUTES)}.values())
