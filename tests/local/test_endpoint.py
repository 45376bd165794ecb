import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from minesweeper.api.streams.workers import PUSH, RATE, RECHECK, RECORD, SWEEP
from minesweeper.service.hold_times import NO_HOLDS
from minesweeper.service.moderation.rulings import rule_on
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.dynamo.items import key, text
from minesweeper.storage.dynamo.schema import MATCHES, PLAYERS, SCORES, create_table_request
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.games.stored_game import WinStatus
from minesweeper_app.local import backends
from minesweeper_app.local.admin import endpoint_backend
from minesweeper_app.local.clients import SETTINGS
from minesweeper_app.local.endpoint.connection import POSITIONS, EmulatorConnection
from minesweeper_app.local.endpoint.streams import EndpointStreams
from minesweeper_app.local.errors import LocalError
from tests.support.local.guest import SEED, Clock, Guest
from tests.support.local.moto_process import moto_process
from tests.support.local.server import eventually, local_server, server_process

pytestmark = pytest.mark.xdist_group("moto_server")


@pytest.fixture(scope="module")
def moto_server():
    with moto_process() as url:
        yield url


@pytest.fixture
def url(moto_server):
    httpx.post(f"{moto_server}/moto-api/reset", trust_env=False, timeout=120).raise_for_status()
    return moto_server


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start(url, clock):
    return lambda port=0: local_server(
        clock=clock, new_seed=lambda: SEED, endpoint_url=url, port=port
    )


def test_the_command_makes_its_tables_and_racing_moves_have_one_winner(url):
    with server_process("--endpoint-url", url) as server, ThreadPoolExecutor(16) as pool:
        guest = Guest(server.url)
        game = guest.start(difficulty="expert")

        def flag(version, col):
            path = f"/v1/games/{game['id']}/flag"
            return guest.send("POST", path, version=version, row=version, col=col).status_code

        for version in range(2):
            assert sorted(pool.map(flag, [version] * 16, range(16))) == [200] + [409] * 15
        assert guest.resume(game)["flags"] == 2


def test_a_restart_keeps_tokens_and_catches_up_from_where_it_stopped(
    start, url, clock, monkeypatch
):
    endpoint = EmulatorConnection(url)
    with start() as server:
        guest = Guest(server.url)
        guest.win(clock, 40_000)
        assert eventually(guest.board) == [("Ada", 40_000)]
        eventually(lambda: endpoint.describe(POSITIONS.name)["ItemCount"] > 1)
        eventually(lambda: not EndpointStreams(endpoint).pending(RECORD))
    with monkeypatch.context() as patch:
        patch.setattr(EndpointStreams, "pending", lambda self, worker: [])
        with start(server.port):
            missed = guest.win(clock, 20_000)
    [record] = EndpointStreams(endpoint).pending(RECORD)
    assert record["dynamodb"]["Keys"] == {"i": {"S": missed["id"]}}
    with start(server.port):
        eventually(lambda: guest.board() == [("Ada", 20_000)])
        assert guest.played() == 2


def test_an_erasure_is_swept_even_after_a_failed_transaction(start, clock):
    with start() as server:
        guest = Guest(server.url)
        game = guest.win(clock)
        eventually(guest.board)
        absent = Write("ConditionCheck", PLAYERS, key("no", "body"), "attribute_exists(pk)")
        with pytest.raises(ConditionFailed):
            server.backend.db.transact([absent])
        guest.call("DELETE", "/v1/me")
        eventually(lambda: guest.send("GET", f"/v1/games/{game['id']}").status_code == 404)


def test_an_operator_reaches_the_same_data_but_makes_no_tables(start, url, clock):
    with pytest.raises(LocalError, match="has no table"):
        endpoint_backend(url)
    with start() as server:
        guest = Guest(server.url)
        game = guest.win(clock)
        eventually(guest.board)
    assert endpoint_backend(url).hold_under == NO_HOLDS
    rule_on(endpoint_backend(url), game["id"], WinStatus.REMOVED)
    with start(server.port):
        assert guest.board() == []


def test_an_endpoint_that_an_earlier_release_set_up_gets_the_missing_tables_and_index(
    start, url, clock
):
    request = create_table_request(replace(SCORES, index=None), SETTINGS.tables[SCORES.name])
    EmulatorConnection(url).dynamodb.call("create_table", request)
    with start() as server:
        guest = Guest(server.url)
        guest.win(clock)
        assert eventually(guest.board) == [("Ada", 30_000)]


def test_calls_go_out_without_waiting_for_an_acknowledgement(url, monkeypatch):
    """With Nagle's algorithm, each body waits 40 ms on a connection that is kept open."""
    no_delay, connect = [], socket.socket.connect

    def noting_options(self, address):
        no_delay.append(bool(self.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)))
        connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", noting_options)
    EmulatorConnection(url).describe("absent")
    assert no_delay == [True]


def test_a_write_wakes_only_the_workers_that_it_may_concern(start, url, clock, monkeypatch):
    endpoint = EmulatorConnection(url)
    monkeypatch.setattr(backends, "EmulatorConnection", lambda url: endpoint)
    monkeypatch.setattr(backends, "polling", lambda *_: nullcontext())

    def woken():
        names = {name for name, written in endpoint.written.items() if written.is_set()}
        for written in endpoint.written.values():
            written.clear()
        return names

    with start() as server:
        guest, db = Guest(server.url), server.backend.db
        woken()
        guest.move(guest.start(), "reveal", (4, 4))
        assert woken() == set()
        guest.win(clock)
        assert woken() == {RECORD.name}
        db.write(Write("Put", MATCHES, key("a", "watchers")))
        assert woken() == set()
        db.write(Write("Update", MATCHES, key("a", "match"), None, {":v": text("")}, "SET v = :v"))
        assert woken() == {PUSH.name}
        db.transact([Write("Put", PLAYERS, key("a", "profile") | {"s": text("erased")})])
        assert woken() == {SWEEP.name}
        # What these leave behind cannot be told from the call.
        db.transact([Write("Update", PLAYERS, key("a", "b"), None, {":v": text("")}, "SET v = :v")])
        assert woken() == {SWEEP.name, RECHECK.name}
        db.delete_many(MATCHES, [key("a", "deadline")])
        assert woken() == {RATE.name, PUSH.name}


def test_an_endpoint_that_does_not_answer_is_named():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}"
        with pytest.raises(LocalError, match=f"cannot reach {url}"):
            EmulatorConnection(url).create_what_is_missing()


@pytest.mark.parametrize(
    ("status", "body"),
    [(200, b"<html>"), (404, b"<html>"), (404, b"[]"), (200, b"\xff"), (400, b'{"__type":3}')],
)
def test_an_ordinary_web_server_is_not_taken_for_an_endpoint(status, body):
    class Page(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Page) as web:
        threading.Thread(target=web.serve_forever, args=(0.05,), daemon=True).start()
        with pytest.raises(LocalError, match="AWS"):
            EmulatorConnection(f"http://127.0.0.1:{web.server_port}").create_what_is_missing()
        web.shutdown()


@pytest.mark.parametrize("url", ["", "localhost:5000", "ftp://x", "http://", "http://x:port"])
def test_what_is_not_a_url_is_refused_with_an_example(url):
    with pytest.raises(LocalError, match="takes a URL such as"):
        EmulatorConnection(url)
