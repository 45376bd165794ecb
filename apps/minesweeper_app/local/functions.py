"""The code of the Lambda function that serves a route or a worker."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

from minesweeper.api.functions import function_of
from minesweeper.api.least_privilege import for_route, for_worker
from minesweeper.api.routes import ALL_ROUTES
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.backend import Backend

Function: TypeAlias = Callable[[dict[str, Any], Backend], dict[str, Any]]

_ROUTES = {route.name: route for route in ALL_ROUTES}
_WORKERS = {worker.name: worker for worker in WORKERS}


@cache
def load(name: str) -> Function:
    """By the name of a route or a worker. There are no roles here, so its row limits each call."""
    if worker := _WORKERS.get(name):
        consume = _invoke_of(worker.module)
        return lambda event, backend: consume(event, for_worker(backend, worker))
    route = _ROUTES[name]
    # Imported now even where a router would wait, so that no player's request does.
    invoke = _invoke_of(route.module)
    if route.own_function:
        return lambda event, backend: invoke(event, for_route(backend, route))
    return _invoke_of(function_of(route).module)


def _invoke_of(module: str) -> Function:
    invoke: Function = import_module(f"minesweeper_functions.{module}").handler.invoke
    return invoke
