"""The entry point of a Lambda function that a subject's routes share."""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import Any

from minesweeper.api.endpoint import Endpoint
from minesweeper.api.least_privilege import for_route
from minesweeper.api.route import rows_in
from minesweeper.service.backend import Backend, deployed
from minesweeper.storage.dynamo.client import INTERACTIVE


class Router:
    """Picks the handler by the gateway's route key, and imports it on first use."""

    def __init__(self, routes: ModuleType, package: str) -> None:
        self._package = package
        self._routes = {
            key: route
            for route in rows_in(routes)
            if not route.own_function
            for key in (route.key, *route.socket_keys)
        }

    def __call__(self, event: dict[str, Any], context: object) -> dict[str, Any]:
        """Lambda's entry point."""
        return self.invoke(event, deployed(INTERACTIVE))

    def invoke(self, event: dict[str, Any], backend: Backend) -> dict[str, Any]:
        # Only the HTTP API's events have it at the top.
        key = event.get("routeKey") or event["requestContext"]["routeKey"]
        if (route := self._routes.get(key)) is None:
            raise LookupError(f"The function for {self._package} has no route {key!r}")
        handler: Endpoint[Any] = import_module(f"{self._package}.{route.name}").handler
        return handler.invoke(event, for_route(backend, route))
