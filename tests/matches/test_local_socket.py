"""The socket of a real local server."""

import json
import re
import threading
from pathlib import Path

import httpx
import pytest
from moto.server import ThreadedMotoServer
from websockets.exceptions import ConnectionClosed, InvalidStatus

from minesweeper.service.backend import system_clock
from minesweeper.storage.dynamo.schema import MATCHES
from minesweeper_app.local.embedded import EmbeddedAws
from tests.support.api.client import Guest, as_json, expect
from tests.support.api.matches import SEED, create, flag_once, quick, safe_moves
from tests.support.api.sockets import RealSocket
from tests.support.local.server import eventually, local_server

pytestmark = pytest.mark.xdist_group("local socket")


@pytest.fixture(scope="module")
def http():
    with local_server() as server, httpx.Client(base_url=server.url, timeout=60) as client:
        yield client


def socket_url(http, **headers):
    return expect(http.get("/v1/config", headers=headers))["socket_url"]


@pytest.fixture(params=["embedded", "endpoint"])
def endpoint_url(request):
    if request.param == "embedded":
        yield None
        return
    moto = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    moto.start()
    url = f"http://127.0.0.1:{moto.get_host_and_port()[1]}"
    httpx.post(f"{url}/moto-api/reset")
    yield url
    httpx.post(f"{url}/moto-api/reset")
    moto.stop()


def test_a_duel_is_played_watched_and_rated(endpoint_url):
    now = [system_clock()]
    with (
        local_server(clock=lambda: now[0], new_seed=lambda: SEED, endpoint_url=endpoint_url) as it,
        httpx.Client(base_url=it.url, timeout=60) as http,
        RealSocket(socket_url(http)) as player,
        RealSocket(socket_url(http)) as spectator,
    ):
        ada, bob = Guest(http), Guest(http)
        match = quick(ada)
        assert "me" in player.watch(match, ada)
        spectator.watch(match)
        assert spectator.pushed(quick(bob)["revision"])["status"] == "countdown"
        now[0] += 9000
        flag_once(match, bob)
        moves = safe_moves(match)
        for version, batch in enumerate([moves[:1], moves[1:]]):
            body = {"version": version, "moves": [as_json(move) for move in batch]}
            played = player.expect("match_moves", ada, match_id=match["id"], body=body)
            pushed = spectator.pushed(played["revision"])
            assert pushed["players"][0]["opened"] == played["players"][0]["opened"]
        assert pushed["result"]["winner_id"] == ada.id
        assert player.pushed(played["revision"] + 1)["rating_status"] == "applied"


@pytest.mark.parametrize(
    ("headers", "origin"),
    [
        ({"host": "games.lan:8000"}, "ws://games.lan:8000"),
        ({"host": "[::1]:9"}, "ws://[::1]:9"),
        ({"host": "play.example", "x-forwarded-proto": "https"}, "wss://play.example"),
        ({"x-forwarded-host": "a.example:81, inner"}, "ws://a.example:81"),
        (
            {"forwarded": 'for=x;Host="b.example:444";proto=https, host=inner'},
            "wss://b.example:444",
        ),
    ],
)
def test_the_sockets_address_is_by_the_name_that_the_caller_used(http, headers, origin):
    assert socket_url(http, **headers) == f"{origin}/v1/socket"


def test_bad_frames_leave_the_socket_open_until_one_is_enormous(http):
    with RealSocket(socket_url(http)) as socket:
        frames = {"{": 400, b"\xff\xfe": 400, b'{"type":"ping"}': 200, "é" * 60_000: 413}
        assert {frame: socket.exchange(frame)["status"] for frame in frames} == frames
        socket.expect("ping")
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.exchange("x" * 200_000)
    with pytest.raises(InvalidStatus):
        RealSocket(socket_url(http) + "/other")


def test_a_flood_is_answered_in_order_and_holds_up_nobody_else():
    aws, stalled, flowing = EmbeddedAws(), threading.Event(), threading.Event()

    def stall(params, **_):
        if params.get("Key") == {"i": {"S": "a" * 20}}:
            stalled.set()
            flowing.wait(60)

    clients = aws.clients

    def stalling(service, config):
        client = clients(service, config)
        client.meta.events.register("provide-client-params", stall)
        return client

    aws.clients = stalling
    with (
        local_server(aws=aws) as server,
        httpx.Client(base_url=server.url, timeout=60) as http,
        RealSocket(socket_url(http)) as flooder,
        RealSocket(socket_url(http)) as other,
    ):
        ada = Guest(http)
        token = {"token": ada.session["access_token"]}
        flooder.wire.send(json.dumps({"type": "resume", "id": 0, "game_id": "a" * 20} | token))
        assert stalled.wait(60)
        for number in range(1, 151):
            flooder.wire.send(json.dumps({"type": "ping", "id": number}))
        other.expect("ping")
        flowing.set()
        assert [flooder.next_reply()["id"] for _ in range(151)] == list(range(151))


def test_closing_a_socket_removes_its_watch():
    aws = EmbeddedAws()
    with local_server(aws=aws) as server, httpx.Client(base_url=server.url, timeout=60) as http:
        ada = Guest(http)
        match = create(ada)

        def watching():
            items = server.backend.db.scan(MATCHES)
            return [
                item for item in items if "SS" in item.get("s", {}) or "socket" in item["sk"]["S"]
            ]

        with RealSocket(socket_url(http)) as socket:
            socket.watch(match)
            assert len(watching()) == 2
        eventually(lambda: not watching())


def test_the_documented_example_prints_what_it_says():
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    [program] = re.findall(r"```python\n(.*?)```", page, re.S)
    printed, skipped = [], []
    with local_server(clock=lambda: system_clock() + 1000 * sum(skipped)) as server:
        source = program.replace("http://127.0.0.1:8000", server.url).replace("time.sleep", "skip")
        exec(source, {"skip": skipped.append, "print": lambda *words: printed.append(words)})
    assert [" ".join(map(str, words)) for words in printed] == re.findall(
        r"^ *# (.*)", program, re.M
    )
