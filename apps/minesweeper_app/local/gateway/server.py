"""HTTP for the gateway, on a thread of its own."""

from __future__ import annotations

import socket
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import uvicorn

from minesweeper.service.backend import Backend
from minesweeper_app.local.gateway.http import Gateway

# Enough that requests do not queue behind others that wait on a slow endpoint.
_THREADS = 100


@contextmanager
def serving(listener: socket.socket, backend: Backend) -> Iterator[threading.Thread]:
    """Requests that come before the thread is ready wait in the socket's queue."""
    with ThreadPoolExecutor(_THREADS, "function") as threads:
        config = uvicorn.Config(
            Gateway(backend, threads),
            lifespan="off",
            # httptools, which it would take if installed, puts no bound on a request's headers.
            http="h11",
            ws="none",
            log_config=None,
            # Its lines would hold query strings.
            access_log=False,
            # Or any caller could choose the address that the limit on new guests counts.
            proxy_headers=False,
            server_header=False,
            # A player who thinks for a while still finds the connection open.
            timeout_keep_alive=75,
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
