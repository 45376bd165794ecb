"""A loopback network between the browser and a local server, which can be slow or faulty.

As in a deployment, the page and the API have different origins, so the browser makes real
preflights. Playwright's own interception would answer those itself.
"""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from enum import Enum
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

from minesweeper_app.web_headers import content_security_policy


class Request(NamedTuple):
    method: str
    path: str
    headers: Mapping[str, str]
    body: bytes

    @property
    def moves(self) -> list[Any]:
        is_batch = self.method == "POST" and self.path.endswith("/moves")
        return list(json.loads(self.body)["moves"]) if is_batch else []


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes = b""


class Loss(Enum):
    CUT = "the connection breaks in the middle of the reply"
    SILENCE = "the reply never comes"


Answer = Callable[[Request], Reply | Loss]


def json_reply(status: int, body: object, headers: Mapping[str, str] | None = None) -> Reply:
    usual = {
        "content-type": "application/json",
        "access-control-allow-origin": "*",
        "access-control-expose-headers": "retry-after",
    }
    return Reply(status, {**usual, **(headers or {})}, json.dumps(body).encode())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    answer: Answer

    def handle(self) -> None:
        # The browser hangs up on requests that it has given up.
        with suppress(ConnectionError):
            super().handle()

    def respond(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        reply = type(self).answer(Request(self.command, self.path, headers, body))
        if isinstance(reply, Loss):
            self.close_connection = True
            if reply is Loss.SILENCE:
                self.rfile.read(1)
            else:
                # With no bytes at all, Chromium would repeat the request without telling the page.
                self.wfile.write(b"HTTP/1.1 200 OK\r\naccess-control-allow-origin: *\r\n")
                self.wfile.write(b"content-length: 99\r\n\r\n{")
            return
        self.send_response_only(reply.status)
        for name, value in {**reply.headers, "content-length": str(len(reply.body))}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(reply.body)

    do_GET = do_HEAD = do_POST = do_PATCH = do_DELETE = do_OPTIONS = respond  # noqa: N815


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def origin(answer: Answer) -> Iterator[str]:
    """Serve `answer` on a free loopback port, and give its URL."""
    with _Server(("127.0.0.1", 0), type("Handler", (_Handler,), {"answer": answer})) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Network(ExitStack):
    """Open the page at `url`. Replace `answer` to meddle with the API's requests."""

    def __init__(self, server_port: int, round_trip_ms: int = 0) -> None:
        super().__init__()
        self.server_port = server_port
        self.round_trip_ms = round_trip_ms
        self.requests: list[Request] = []
        self.answer: Answer = self.forward
        self.flowing = threading.Event()
        """While this is clear, requests arrive but their replies wait. Preflights pass."""
        self.flowing.set()
        self.api_url = self.enter_context(origin(self._api))
        self.reachable = [self.api_url]
        self.url = self.enter_context(origin(self._site))
        self.callback(self.flowing.set)

    def forward(self, request: Request) -> Reply:
        connection = HTTPConnection("127.0.0.1", self.server_port)
        try:
            headers = {name: value for name, value in request.headers.items() if name != "host"}
            connection.request(request.method, request.path, request.body, headers)
            reply = connection.getresponse()
            kept = {name.lower(): value for name, value in reply.getheaders()}
            kept.pop("transfer-encoding", None)
            return Reply(reply.status, kept, reply.read())
        finally:
            connection.close()

    def lose_every(self, nth: int) -> list[Loss]:
        """Lose replies after the server has acted, in both ways by turns. Gives a live record."""
        lost: list[Loss] = []
        answered = 0

        def answer(request: Request) -> Reply | Loss:
            nonlocal answered
            reply = self.forward(request)
            answered += 1
            if answered % nth:
                return reply
            lost.append(list(Loss)[len(lost) % len(Loss)])
            return lost[-1]

        self.answer = answer
        return lost

    @contextmanager
    def silent(self) -> Iterator[list[Request]]:
        """Requests vanish on their way to the server. Gives a live record of them."""
        vanished: list[Request] = []

        def answer(request: Request) -> Loss:
            vanished.append(request)
            return Loss.SILENCE

        before, self.answer = self.answer, answer
        try:
            yield vanished
        finally:
            self.answer = before

    def _api(self, request: Request) -> Reply | Loss:
        self.requests.append(request)
        time.sleep(self.round_trip_ms / 2000)
        preflight = request.method == "OPTIONS"
        reply = self.forward(request) if preflight else self.answer(request)
        time.sleep(self.round_trip_ms / 2000)
        if not preflight:
            self.flowing.wait()
        return reply

    def _site(self, request: Request) -> Reply:
        if request.path == "/config.json":
            return json_reply(200, {"api_url": self.api_url})
        reply = self.forward(request)
        policy = {"content-security-policy": content_security_policy(self.reachable)}
        return reply._replace(headers={**reply.headers, **policy})
