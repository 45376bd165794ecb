"""One caller's flood, against a server of the test's own. Loopback addresses stand for callers."""

import asyncio
import json
import socket
import threading
import tracemalloc
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.flooders import HANDSHAKE, frame
from minesweeper.service.callers import Caller
from minesweeper_app.local.gateway import listener, socket_protocol, turns
from minesweeper_functions.analysis import analysis
from tests.support.api.sockets import RealSocket
from tests.support.local.server import eventually, local_server

SLOW = "/v1/games/slow/analysis"


@pytest.fixture
def held():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def analyses(monkeypatch):
    """The ids asked for. That of SLOW waits for `go_on`."""

    class Asked(list):
        go_on = threading.Event()

    asked, load = Asked(), analysis.replay

    def slow(backend, caller, game_id):
        asked.append(game_id)
        assert game_id != "slow" or asked.go_on.wait(120)
        return load(backend, caller, game_id)

    monkeypatch.setattr(analysis, "replay", slow)
    return asked


def get(server, path, address="127.0.0.1", token=""):
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    with httpx.Client(transport=transport, trust_env=False, timeout=120) as http:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        return http.get(server.url + path, headers=headers).status_code


def connect(port, address="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", port), 60, (address, 0))


def websocket(port, address="127.0.0.1", **options):
    return RealSocket(f"ws://127.0.0.1:{port}/v1/socket", sock=connect(port, address), **options)


def is_open(caller):
    with suppress(ConnectionClosed):
        return caller.ask("ping")["status"] == 200
    return False


def raw_websocket(port):
    caller = connect(port)
    caller.sendall(HANDSHAKE)
    assert caller.recv(1024).startswith(b"HTTP/1.1 101")
    return caller


def send_until_stuck(caller, data):
    """Returns whether the server dropped it instead."""
    caller.settimeout(1)
    try:
        for _ in range(100_000_000 // len(data)):
            caller.sendall(data)
    except TimeoutError:
        return False
    except ConnectionError:
        return True
    pytest.fail("the server read 100 MB")


def test_a_caller_with_a_full_queue_is_refused_and_no_other_waits_for_it(analyses, monkeypatch):
    monkeypatch.setattr(turns, "COSTLY", turns.COSTLY._replace(caller=turns.Limit(1, 3)))
    with local_server() as server, ThreadPoolExecutor(4) as pool:
        try:
            flood = [pool.submit(get, server, SLOW, token="flooder") for _ in range(4)]
            [refused], others = wait(flood, 120, FIRST_COMPLETED)
            assert refused.result() == 429
            eventually(lambda: analyses)
            assert get(server, "/v1/config", token="flooder") == 200
            assert get(server, "/v1/games/quick/analysis", token="neighbour") == 404
            assert analyses == ["slow", "quick"]
        finally:
            analyses.go_on.set()
        assert [other.result() for other in others] == [404] * 3


def test_many_tokens_get_an_address_no_more_than_its_own_turns(analyses, monkeypatch):
    monkeypatch.setattr(turns, "COSTLY", turns.COSTLY._replace(network=turns.Limit(2, 5)))
    with local_server() as server, ThreadPoolExecutor(6) as pool:
        try:
            flood = [pool.submit(get, server, SLOW, token=f"token-{n}") for n in range(6)]
            [refused], _ = wait(flood, 120, FIRST_COMPLETED)
            assert refused.result() == 429
            eventually(lambda: len(analyses) == 2)
            assert get(server, "/v1/games/quick/analysis", "127.0.0.2") == 404
            assert analyses == ["slow", "slow", "quick"]
        finally:
            analyses.go_on.set()


@pytest.mark.parametrize(("queued", "rests"), [(4, 0), (7, 3)])
def test_only_a_caller_with_a_long_queue_rests_between_requests(queued, rests, monkeypatch):
    queue, pauses = turns.Turns(turns.COSTLY), []

    async def ask():
        async with queue.turn(Caller.of("", "192.0.2.1")):
            await asyncio.sleep(0)

    async def flood():
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(
            loop, "call_later", lambda s, go: pauses.append(s) or loop.call_soon(go)
        )
        await asyncio.gather(*(ask() for _ in range(queued)))

    # Playwright may have left a loop running in this thread.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, flood()).result(60)
    assert [pause > 0 for pause in pauses] == [True] * rests


def test_one_callers_sockets_cannot_fill_the_queue_of_their_address():
    queue = turns.Turns(turns.ORDINARY)
    flooder, neighbour = Caller.of("", "192.0.2.1"), Caller.of("token", "192.0.2.1")

    async def message():
        # A socket's message is never refused: it waits, however long the queue.
        async with queue.turn(flooder):
            await asyncio.Event().wait()

    async def flood():
        waiting = [asyncio.create_task(message()) for _ in range(1500)]
        await asyncio.sleep(0)
        assert not any(task.done() for task in waiting)
        return queue.has_room_for(flooder), queue.has_room_for(neighbour)

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(asyncio.run, flood()).result(60) == (False, True)


def test_analyses_whose_caller_has_left_are_dropped(analyses):
    with local_server() as server, connect(server.port) as first:
        try:
            first.sendall(f"GET {SLOW} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            eventually(lambda: analyses)
            for _ in range(10):
                with connect(server.port) as leaving:
                    leaving.sendall(b"GET /v1/games/left/analysis HTTP/1.1\r\nHost: x\r\n\r\n")
                    leaving.shutdown(socket.SHUT_WR)
                    assert leaving.recv(1) == b""
        finally:
            analyses.go_on.set()
        assert get(server, "/v1/games/last/analysis") == 404
    assert analyses == ["slow", "last"]


def test_at_the_cap_the_address_with_most_sockets_gives_one_up(held, monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 7)
    with local_server() as server:
        early = held(websocket(server.port, "127.0.0.2"))
        flood = [held(websocket(server.port)) for _ in range(4)]
        assert all(map(is_open, flood[:3]))
        # A neighbour takes the place of the one that never spoke.
        flood.append(held(websocket(server.port)))
        assert [is_open(each) for each in flood] == [True, True, True, False, True]
        with pytest.raises(InvalidStatus, match="429"):
            websocket(server.port)
        late = held(websocket(server.port, "127.0.0.3"))
        assert [is_open(each) for each in (early, late, *flood[:3])] == [
            True,
            True,
            False,
            True,
            True,
        ]


def test_at_the_cap_the_address_with_most_idle_connections_gives_one_up(held, monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 5)
    with local_server() as server:
        slow = held(connect(server.port, "127.0.0.2"))
        slow.sendall(b"GET /health HTTP/1.1\r\n")
        flood = [held(connect(server.port)) for _ in range(10)]
        assert flood[0].recv(1) == b""
        slow.sendall(b"Host: x\r\n\r\n")
        assert slow.recv(1024).startswith(b"HTTP/1.1 200")


def test_behind_a_trusted_proxy_sockets_count_by_the_visitors_64(held, monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 4)
    with local_server(trusted_proxies=["127.0.0.1"]) as server:

        def visit(address):
            return held(websocket(server.port, additional_headers={"x-forwarded-for": address}))

        assert all(is_open(visit(f"2001:db8::{n}")) for n in range(3))
        with pytest.raises(InvalidStatus, match="429"):
            visit("2001:db8::4")
        assert is_open(visit("2001:db8:0:1::1"))


def test_a_socket_that_sends_and_does_not_read_holds_little_and_is_dropped(monkeypatch):
    monkeypatch.setattr(socket_protocol, "UNREAD_SECONDS", 2)
    # Its refusal quotes the id, and so soon fills the buffers.
    small = frame(json.dumps({"id": "\0" * 128, "type": "none"}).encode())
    large = frame("\U0001f4a3".encode() + b"x" * 60_000)
    with local_server() as server, raw_websocket(server.port) as caller:
        caller.sendall(small)
        caller.recv(1)
        tracemalloc.start()
        try:
            send_until_stuck(caller, small * 500 + large * 5)
            eventually(lambda: send_until_stuck(caller, b"\0"))
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < 4_000_000


@pytest.mark.parametrize(
    ("first", "repeated"),
    [(b"", frame(b"x" * 125, 0x89)), (frame(b"", 0x01), frame(b"", 0x00))],
    ids=["pings", "empty fragments"],
)
def test_frames_that_are_no_message_cannot_pile_up(first, repeated):
    with local_server() as server, raw_websocket(server.port) as caller:
        caller.sendall(first)
        eventually(lambda: send_until_stuck(caller, repeated * 1000), 15)
