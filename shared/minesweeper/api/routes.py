"""The route table. CDK, the local server and the OpenAPI document are all made from it.

A function imports only its own subject's rows, which keeps its cold start short.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

from minesweeper.api.route import Route

ROUTES: tuple[Route[Any], ...] = tuple(
    route
    for module in sorted(Path(__file__).parent.glob("*/routes.py"))
    for route in vars(import_module(f"minesweeper.api.{module.parent.name}.routes")).values()
    if isinstance(route, Route)
)
