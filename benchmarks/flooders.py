"""One caller's floods, for `benchmarks.floods`. Each runs until its process is ended."""

from __future__ import annotations

import json
import socket
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from typing import Any, NamedTuple

from websockets.sync.client import connect

HANDSHAKE = (
    b"GET /v1/socket HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(payload: bytes, first_byte: int = 0x81) -> bytes:
    """A client's frame, by default a whole text. Its mask is zeros."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([first_byte]) + length + bytes(4) + payload


class Flooder(NamedTuple):
    port: int
    address: str
    """Its own, on loopback."""
    begun: Any
    """An event, set once the flood is at its height."""

    def loop(self, count: int, method: str, path: str, token: str, body: str | None) -> None:
        """Each of `count` connections asks again as soon as it has an answer, even a 429."""

        def ask() -> None:
            connection = HTTPConnection("127.0.0.1", self.port, source_address=(self.address, 0))
            while True:
                connection.request(method, path, body, {"Authorization": f"Bearer {token}"})
                connection.getresponse().read()

        self._in_threads(count, ask)

    def hang_up(self, count: int, path: str) -> None:
        """Sends `count` requests and leaves, every two seconds."""

        def ask() -> None:
            while True:
                with self._connect() as connection:
                    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
                    time.sleep(0.1)
                time.sleep(2)

        self._in_threads(count, ask)

    def stay_silent(self, count: int, match_id: str, watchers: int) -> None:
        with ExitStack() as held:
            for _ in range(watchers):
                url = f"ws://127.0.0.1:{self.port}/v1/socket"
                watcher = held.enter_context(connect(url, sock=self._connect()))
                watcher.send(json.dumps({"type": "watch", "match_id": match_id}))
                watcher.recv()
            for _ in range(count - watchers):
                with suppress(OSError):
                    held.enter_context(self._raw_socket())
            self._in_threads(0, lambda: None)

    def stop_reading(self, count: int) -> None:
        """Sends small messages and large ones, and opens another socket if it is dropped."""
        frames = frame(b'{"type":"ping"}') * 50 + frame(b"x" * 60_000)

        def send() -> None:
            while True:
                with suppress(OSError), self._raw_socket() as connection:
                    while True:
                        connection.sendall(frames)

        self._in_threads(count, send)

    def _connect(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), None, (self.address, 0))

    def _raw_socket(self) -> socket.socket:
        connection = self._connect()
        connection.sendall(HANDSHAKE)
        connection.recv(1024)
        return connection

    def _in_threads(self, count: int, work: Callable[[], None]) -> None:
        for _ in range(count):
            threading.Thread(target=work, daemon=True).start()
        self.begun.set()
        threading.Event().wait()
