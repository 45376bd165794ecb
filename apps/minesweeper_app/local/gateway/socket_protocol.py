"""Bounds on what a WebSocket can make the server hold, where uvicorn has none."""

from __future__ import annotations

import asyncio
import socket
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

# As in API Gateway. It is over what a function takes, so that an oversized message gets a reply.
MAX_MESSAGE_BYTES = 128 * 1024
# For a reply or a push to be taken, once the system's buffers are full.
UNREAD_SECONDS = 20.0
_BUFFER_BYTES = 64 * 1024
# uvicorn parses all that one read brings, and tiny frames take fifty times their size then.
_READ_BYTES = 4096
_MAX_FRAGMENTS = 1024


class BoundedWebSocket(WebSocketsSansIOProtocol):
    _unread: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.max_size = _READ_BYTES
        transport.set_write_buffer_limits(0)
        sending = socket.SOL_SOCKET, socket.SO_SNDBUF, _BUFFER_BYTES
        transport.get_extra_info("socket").setsockopt(*sending)

    async def run_asgi(self) -> None:
        self.scope["state"]["transport"] = self.transport
        await super().run_asgi()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # Pongs are written whether or not they are read, and empty fragments count for nothing.
        unsent = self.transport.get_write_buffer_size()
        if unsent > _BUFFER_BYTES or len(self.frames) > _MAX_FRAGMENTS:
            self.transport.abort()

    def pause_writing(self) -> None:
        super().pause_writing()
        # `close` would wait for a caller who does not read.
        self._unread = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread:
            self._unread.cancel()

    def shutdown(self) -> None:
        # uvicorn raises on a socket that is closing already.
        if not self.transport.is_closing():
            super().shutdown()
        self.transport.abort()
