"""The server's socket."""

from __future__ import annotations

import contextlib
import errno
import os
import socket

from minesweeper_app.local.errors import LocalError, reason


def listen(host: str, port: int) -> socket.socket:
    try:
        # IPv4 first, where a name such as localhost has both.
        family, kind, protocol, _, address = min(
            socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
        )
    except (OSError, UnicodeError):
        raise LocalError(f"--host takes an address of this machine, not {host!r}") from None
    try:
        with contextlib.ExitStack() as on_failure:
            # asyncio turns Nagle's delay off only on a socket that names its protocol.
            listener = on_failure.enter_context(socket.socket(family, kind, protocol))
            if os.name == "posix":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
            listener.listen(1024)
            on_failure.pop_all()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LocalError(f"port {port} is in use on {host}: give --port another") from None
        raise LocalError(f"cannot listen on {host}, port {port}: {reason(error)}") from None
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
