"""Holding a costly route's caller to their share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from minesweeper.api import telemetry
from minesweeper.api.call import Body, Request
from minesweeper.api.requests import InputT
from minesweeper.api.route import Access, Route
from minesweeper.service.backend import Backend
from minesweeper.service.callers import Caller
from minesweeper.service.players import shares
from minesweeper.storage.dynamo.client import shared_budget
from minesweeper.storage.errors import Unavailable


@contextmanager
def metered(
    route: Route[InputT], handle: Callable[[Request[InputT]], Body]
) -> Iterator[Callable[[Request[InputT]], Body]]:
    """Yields `handle` behind a check of the share. The time is counted to the end of the block,
    as encoding a large reply takes as long as making it."""
    with ExitStack() as at_the_end:

        def checked(request: Request[InputT]) -> Body:
            backend = request.backend
            caller = Caller.of(_player_id(route, request), request.call.address)
            shares.check(backend, caller)
            at_the_end.callback(_charge, backend, caller, backend.cpu_clock())
            return handle(request)

        yield checked


def _player_id(route: Route[InputT], request: Request[InputT]) -> str:
    if route.access is Access.OPTIONAL:
        # What is public stays readable while the signing key is out of reach.
        with suppress(Unavailable), shared_budget():
            return request.caller_if_known()
    return request.player_id


def _charge(backend: Backend, caller: Caller, began: int) -> None:
    try:
        shares.charge(backend, caller, backend.cpu_clock() - began)
    except Unavailable as error:
        # The work is done, so the caller may as well have it.
        telemetry.logger().warning("A share was not charged", extra={"cause": str(error)})
