"""Finding a Lambda function's code by its name."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any, TypeAlias

from minesweeper.api.routes import ALL_ROUTES
from minesweeper.api.streams.workers import WORKERS
from minesweeper.service.backend import Backend

Function: TypeAlias = Callable[[dict[str, Any], Backend], dict[str, Any]]

_MODULES = {route.name: route.module for route in ALL_ROUTES} | {w.name: w.module for w in WORKERS}


def load(name: str) -> Function:
    name = _MODULES[name]
    invoke: Function = importlib.import_module(f"minesweeper_functions.{name}").handler.invoke
    return invoke
