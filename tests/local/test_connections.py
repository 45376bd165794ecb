"""Slow and numerous connections, each to a server of the test's own on loopback."""

import json
import logging
import resource
import select
import socket
import sys
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect as open_websocket

from minesweeper_app.local.gateway import connections, listener
from tests.support.local.guest import Guest
from tests.support.local.server import eventually, local_server, server_process

WHOLE = b"GET /config.json HTTP/1.1\r\nHost: x\r\n\r\n"
HALF = b"GET / HTTP/1.1\r\nHost: x\r\nSlow: "
HALF_A_BODY = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 60000\r\n\r\n{"
ANSWERED_EARLY = b"POST /nothing HTTP/1.1\r\nHost: x\r\nContent-Length: 60000\r\n\r\n{"


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def connect(port, first=b""):
            caller = stack.enter_context(socket.create_connection(("127.0.0.1", port), 60))
            caller.sendall(first)
            return caller

        yield connect


def is_closed(caller):
    try:
        return bool(select.select([caller], [], [], 0)[0]) and not caller.recv(65536)
    except ConnectionError:
        return True


def get(connection, path="/health"):
    connection.request("GET", path)
    with connection.getresponse() as reply:
        reply.read()
        return reply.status


def test_an_unfinished_request_is_closed_however_its_bytes_trickle_in(connect, monkeypatch, caplog):
    assert connections.REQUEST_SECONDS < 30
    monkeypatch.setattr(connections, "IDLE_SECONDS", 3600)
    with local_server() as server:
        idle = HTTPConnection("127.0.0.1", server.port)
        assert get(idle) == 200
        monkeypatch.setattr(connections, "REQUEST_SECONDS", 0.5)
        silent = [connect(server.port, first) for first in (b"", HALF, WHOLE + HALF)]
        starts = HALF, HALF_A_BODY, WHOLE + HALF, ANSWERED_EARLY
        trickling = [connect(server.port, first) for first in starts]

        def all_closed():
            for caller in trickling:
                with suppress(ConnectionError):
                    caller.send(b" ")
            return all(is_closed(caller) for caller in silent + trickling)

        eventually(all_closed, 60)
        monkeypatch.setattr(connections, "REQUEST_SECONDS", 60)
        assert get(idle) == 200
        idle.close()
    assert "Traceback" not in caplog.text


def test_a_caller_who_never_reads_is_dropped(connect, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 1)
    with local_server() as server:
        large = b"GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n"
        caller = connect(server.port, large * 200)

        def is_reset():
            try:
                caller.send(b"\r\n")
            except ConnectionError:
                return True

        eventually(is_reset, 60)


def test_at_the_cap_the_longest_waiting_connection_makes_room(connect, monkeypatch, caplog):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 5)
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 3600)
    with caplog.at_level(logging.WARNING), local_server() as server:
        stalled = [connect(server.port) for _ in range(20)]
        assert Guest(server.url).start()["status"] == "playing"
        assert [is_closed(caller) for caller in stalled] == [True] * 16 + [False] * 4
    assert caplog.text.count("5 connections") == 1


def websocket(server):
    return open_websocket(f"ws://127.0.0.1:{server.port}/v1/socket", proxy=None, open_timeout=60)


def ping(socket):
    socket.send(json.dumps({"type": "ping", "id": "1"}))
    return json.loads(socket.recv(60))["status"]


def test_websockets_outlast_the_time_limits_and_the_cap_but_leave_room_for_http(
    connect, monkeypatch, caplog
):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 4)
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 2)
    monkeypatch.setattr(connections, "IDLE_SECONDS", 2)
    with local_server() as server, ExitStack() as stack:
        sockets = [stack.enter_context(websocket(server)) for _ in range(3)]
        assert [ping(each) for each in sockets] == [200] * 3
        with pytest.raises(WebSocketException, match="429"), websocket(server):
            pass
        stalled = [connect(server.port) for _ in range(5)]
        eventually(lambda: all(map(is_closed, stalled)), 60)
        assert [ping(each) for each in sockets] == [200] * 3
        monkeypatch.undo()
        assert Guest(server.url).start()["status"] == "playing"
    assert "Traceback" not in caplog.text


def test_more_stalled_connections_than_it_may_open_files_stop_no_player(connect):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    with server_process(preexec_fn=few_files) as server:
        port = int(server.url.rpartition(":")[2])
        for _ in range(300):
            connect(port)
        guest = Guest(server.url)
        assert guest.start()["status"] == "playing"
        assert guest.http.get("/").status_code == 200
        assert server.output().count("connections are open") == 1
        assert len(server.output()) < 1000


def test_sigterm_closes_open_sockets_before_the_functions_and_storage_go():
    slow_to_exit = (
        "import atexit, time; from minesweeper_app import cli\n"
        "atexit.register(time.sleep, 0.5); cli.main()"
    )
    with (
        server_process(command=(sys.executable, "-c", slow_to_exit)) as server,
        open_websocket(f"ws{server.url[4:]}/v1/socket", proxy=None, open_timeout=60) as caller,
    ):
        assert ping(caller) == 200
        server.process.terminate()
        with pytest.raises(WebSocketException, match="1012"):
            caller.recv(60)
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.output()
