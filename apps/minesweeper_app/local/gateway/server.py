"""HTTP for the gateway, on a thread of its own."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import uvicorn

from minesweeper.service.backend import Backend
from minesweeper_app.local.gateway.connections import IDLE_SECONDS, TimedConnection
from minesweeper_app.local.gateway.http import Gateway
from minesweeper_app.local.gateway.listener import Listener
from minesweeper_app.local.gateway.socket_protocol import MAX_MESSAGE_BYTES, BoundedWebSocket
from minesweeper_app.local.gateway.turns import COSTLY, ORDINARY


@contextmanager
def serving(
    listener: Listener, backend: Backend, trusted_proxies: Sequence[str] = ()
) -> Iterator[threading.Thread]:
    """Requests that come before the thread is ready wait in the socket's queue."""
    connection: Any = partial(TimedConnection, listener)
    with ThreadPoolExecutor(ORDINARY.running + COSTLY.running, "function") as threads:
        config = uvicorn.Config(
            Gateway(backend, threads, listener.most_websockets),
            lifespan="off",
            # uvloop, which it would take if installed, goes past the listener's `accept`.
            loop="asyncio",
            http=connection,
            ws=BoundedWebSocket,
            ws_max_size=MAX_MESSAGE_BYTES,
            # It would cost memory for each socket, and CPU for each watcher of a push.
            ws_per_message_deflate=False,
            log_config=None,
            # Its lines would hold query strings.
            access_log=False,
            # Any other caller could choose the address that the limits count.
            proxy_headers=bool(trusted_proxies),
            forwarded_allow_ips=list(trusted_proxies),
            server_header=False,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=2,
        )
        config.load()
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="http", daemon=True)
        thread.start()
        try:
            yield thread
        finally:
            server.should_exit = True
            thread.join()
