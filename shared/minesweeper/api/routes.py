"""The route table. CDK, the local server and the OpenAPI document are all made from it.

A function imports only its own subject's rows, which keeps its cold start short.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from minesweeper.api.route import Route, rows_in

SUBJECTS: dict[str, ModuleType] = {
    path.parent.name: import_module(f"minesweeper.api.{path.parent.name}.routes")
    for path in sorted(Path(__file__).parent.glob("*/routes.py"))
}
ALL_ROUTES: tuple[Route[Any], ...] = tuple(
    route for module in SUBJECTS.values() for route in rows_in(module)
)
# Those of the HTTP API.
ROUTES = tuple(route for route in ALL_ROUTES if not route.socket_only)
# By the WebSocket API's route key.
SOCKET_ROUTES = {key: route for route in ALL_ROUTES for key in route.socket_keys}
