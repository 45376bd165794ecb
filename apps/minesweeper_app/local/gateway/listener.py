"""The server's socket, and its cap on connections."""

from __future__ import annotations

import contextlib
import errno
import logging
import os
import select
import socket
from collections import Counter
from typing import TYPE_CHECKING, Any

from minesweeper_app.local.errors import LocalError, reason

if TYPE_CHECKING:
    from asyncio import Transport

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 2000
# For the database, the console and Python itself.
_RESERVED_FILES = 64


class Listener(socket.socket):
    """Keeps within the limit on open files, at which asyncio would spin and flood the log."""

    def __init__(self, family: int, kind: int, protocol: int) -> None:
        super().__init__(family, kind, protocol)
        self.waiting: dict[Transport, str] = {}
        """The connections that wait for their caller, longest first, each with its network."""
        self._accepted: list[socket.socket] = []
        self._warned = False
        self._cap = MAX_CONNECTIONS
        if os.name == "posix" and (files := os.sysconf("SC_OPEN_MAX")) > 0:
            # Each connection may have a file open as well.
            self._cap = max(1, min(MAX_CONNECTIONS, (files - _RESERVED_FILES) // 2))
        self.most_websockets = self._cap * 3 // 4
        """They make no room for HTTP, so a quarter of the connections is kept for that."""
        self._turns_full = 0

    def accept(self) -> tuple[socket.socket, Any]:
        """asyncio calls it until it raises BlockingIOError, and again on its next turn."""
        if len(self._accepted) >= self._cap:
            self._accepted = [each for each in self._accepted if each.fileno() != -1]
        if len(self._accepted) >= self._cap:
            self._make_room()
            raise BlockingIOError
        connection, address = super().accept()
        self._accepted.append(connection)
        self._turns_full = 0
        return connection, address

    def _make_room(self) -> None:
        """Or stalled connections would keep every player out."""
        if not select.select([self], [], [], 0)[0]:
            return
        if not self._warned:
            self._warned = True
            log.warning(
                "%d connections are open, which is the most. From now on a new one takes the "
                "place of an idle one from the address with most, or is refused.",
                self._cap,
            )
        self._turns_full += 1
        if self.waiting:
            [(busiest, _)] = Counter(self.waiting.values()).most_common(1)
            next(each for each, network in self.waiting.items() if network == busiest).abort()
        # A connection that was just accepted takes asyncio a few turns to set up.
        elif self._turns_full > 3:
            super().accept()[0].close()


def listen(host: str, port: int) -> Listener:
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
            listener = on_failure.enter_context(Listener(family, kind, protocol))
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
