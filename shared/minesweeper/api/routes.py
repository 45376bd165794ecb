"""The route table. CDK, the local server and the OpenAPI document are all made from it.

A function imports only its own subject's rows, which keeps its cold start short.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from minesweeper.api.route import Route
from minesweeper.api.socket import messages

SUBJECTS: dict[str, ModuleType] = {
    path.parent.name: import_module(f"minesweeper.api.{path.parent.name}.routes")
    for path in sorted(Path(__file__).parent.glob("*/routes.py"))
}


def routes_of(subject: str) -> list[Route[Any]]:
    return [route for route in vars(SUBJECTS[subject]).values() if isinstance(route, Route)]


ROUTES = tuple(route for subject in SUBJECTS for route in routes_of(subject))
# By the WebSocket API's route key.
SOCKET_ROUTES: dict[str, Route[Any]] = {
    route.message: route
    for route in (*ROUTES, messages.WATCH, messages.UNWATCH, messages.PING)
    if route.message
} | {messages.DEFAULT_KEY: messages.PING}
