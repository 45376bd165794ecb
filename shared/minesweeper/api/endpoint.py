"""A route's handler as a Lambda function."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from minesweeper.api.call import Body, Request
from minesweeper.api.http import adapter as http
from minesweeper.api.http.compression import compressed
from minesweeper.api.invocation import invoke
from minesweeper.api.requests import InputT
from minesweeper.api.route import Route
from minesweeper.service.backend import Backend, deployed
from minesweeper.storage.dynamo.client import INTERACTIVE


@dataclass(frozen=True)
class Endpoint(Generic[InputT]):
    route: Route[InputT]
    handle: Callable[[Request[InputT]], Body]

    def __call__(self, event: dict[str, Any], context: object) -> dict[str, Any]:
        """Lambda's entry point."""
        return self.invoke(event, deployed(INTERACTIVE))

    def invoke(self, event: dict[str, Any], backend: Backend) -> dict[str, Any]:
        if not self.route.costly:
            return self._answer(self.handle, event, backend)
        # Imported here so that a move's cold start does not pay for it.
        from minesweeper.api.metering import metered

        with metered(self.route, self.handle) as handle:
            return self._answer(handle, event, backend)

    def _answer(
        self, handle: Callable[[Request[InputT]], Body], event: dict[str, Any], backend: Backend
    ) -> dict[str, Any]:
        if "connectionId" in event["requestContext"]:
            # Imported here so that a cold start over HTTP does not pay for it.
            from minesweeper.api.socket.adapter import answer

            return answer(self.route, handle, event, backend)
        call = http.call_of(self.route, event)
        return compressed(http.result_of(invoke(self.route, handle, call, backend)), event)


def endpoint(
    route: Route[InputT],
) -> Callable[[Callable[[Request[InputT]], Body]], Endpoint[InputT]]:
    return lambda handle: Endpoint(route, handle)
