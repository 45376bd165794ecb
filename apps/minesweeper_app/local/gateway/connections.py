"""Time limits on HTTP connections, where uvicorn has one only between requests."""

from __future__ import annotations

import asyncio
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from minesweeper.service.callers import network_of
from minesweeper_app.local.gateway.listener import Listener

# For a whole request to arrive, however its bytes are spread out.
REQUEST_SECONDS = 20.0
# For a reply to be made and read, and for the next request to begin. A player who thinks for a
# while still finds the connection open.
IDLE_SECONDS = 75


class TimedConnection(H11Protocol):
    """Built on h11, since httptools puts no bound on a request's headers."""

    def __init__(self, listener: Listener, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._listener = listener
        self._timer: asyncio.TimerHandle | None = None
        self._receiving = False
        self._network = ""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._network = network_of(self.client[0] if self.client else "")
        self._set_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._set_timer()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._set_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._clear_timer()

    def _set_timer(self) -> None:
        if self.transport.get_protocol() is not self:
            # It is lost, or has become a WebSocket, which may stay silent.
            self._clear_timer()
            return
        state, first = self.conn.their_state, self.cycle is None
        begun = state is h11.IDLE and (first or bool(self.conn.trailing_data[0]))
        was_receiving, self._receiving = self._receiving, begun or state is h11.SEND_BODY
        if not (was_receiving and self._receiving):
            self._clear_timer()
            seconds = REQUEST_SECONDS if self._receiving else IDLE_SECONDS
            # `close` would wait for a caller who does not read.
            self._timer = self.loop.call_later(seconds, self.transport.abort)
            if self._receiving or first or self.cycle.response_complete:
                self._listener.waiting[self.transport] = self._network

    def _clear_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._listener.waiting.pop(self.transport, None)
