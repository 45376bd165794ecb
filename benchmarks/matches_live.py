"""The part of `matches` that runs in real time, over a local server's sockets."""

from __future__ import annotations

import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

from benchmarks.report import Line, duration
from minesweeper.engine.match import COUNTDOWN_MS, MAX_SEATS
from minesweeper_app.local.clients import direct_clients
from minesweeper_app.local.embedded import EmbeddedAws
from tests.support.local.server import local_server, server_process

# The most actions in one second of any recorded game.
RECORD_PACE = 11
MOVES = 100
# Added to each storage call, as a network would: it is what makes requests overlap.
STORAGE_DELAY = 0.005


class Race:
    """A match that has just started."""

    def __init__(self, url: str, players: int) -> None:
        with httpx.Client(base_url=url, timeout=60) as http:
            self.tokens = [http.post("/v1/players").json()["access_token"] for _ in range(players)]
            host, *others = ({"authorization": f"Bearer {token}"} for token in self.tokens)
            order = {"difficulty": "expert", "seats": players}
            self.id = http.post("/v1/matches", json=order, headers=host).json()["id"]
            for guest in others:
                http.post(f"/v1/matches/{self.id}/join", headers=guest).raise_for_status()
            self.socket_url = http.get("/v1/config").json()["socket_url"]
        time.sleep(COUNTDOWN_MS / 1000)

    def move(self, socket: ClientConnection, seat: int, version: int) -> dict[str, Any]:
        move = {"action": ("flag", "unflag")[version % 2], "row": 0, "col": 0}
        message = {"type": "match_moves", "token": self.tokens[seat], "match_id": self.id}
        socket.send(json.dumps(message | {"body": {"version": version, "moves": [move]}}))
        reply = json.loads(socket.recv(60))
        assert reply["status"] == 200, reply
        return dict(reply["body"])


def run() -> Iterator[Line]:
    yield _eight_players()
    yield from _push_delay()


def _eight_players() -> Line:
    aws = EmbeddedAws()
    updates: list[int] = []

    def answer(target: str, body: bytes) -> tuple[int, bytes]:
        time.sleep(STORAGE_DELAY)
        status, reply = aws.answer(target, body)
        if target.endswith("UpdateItem") and b'"match#' in body:
            updates.append(status)
        return status, reply

    def play(seat: int) -> None:
        chance, due = random.Random(seat), time.monotonic()
        with connect(race.socket_url, proxy=None) as socket:
            for version in range(MOVES):
                due += chance.expovariate(RECORD_PACE)
                time.sleep(max(0, due - time.monotonic()))
                race.move(socket, seat, version)

    aws.clients = direct_clients(answer)
    with local_server(aws=aws) as server, ThreadPoolExecutor(MAX_SEATS) as threads:
        race = Race(server.url, MAX_SEATS)
        began = time.monotonic()
        list(threads.map(play, range(MAX_SEATS)))
        pace = MOVES / (time.monotonic() - began)
    retries = len(updates) - Counter(updates)[200]
    what = f"retries in {MAX_SEATS * MOVES} moves of {MAX_SEATS} players, {pace:.1f} a second each"
    return Line(what, str(retries), "", "", "none", updates == [200] * MAX_SEATS * MOVES)


def _push_delay() -> Iterator[Line]:
    """On `minesweeper serve` with its data on disk, both from the moment that the move is sent."""
    trips, delays = [], []

    def arrival(revision: int) -> float:
        while json.loads(watcher.recv(60))["match"]["revision"] < revision:
            pass
        return time.perf_counter()

    with server_process() as server, ThreadPoolExecutor(1) as thread:
        race = Race(server.url, 2)
        with (
            connect(race.socket_url, proxy=None) as player,
            connect(race.socket_url, proxy=None) as watcher,
        ):
            watcher.send(json.dumps({"type": "watch", "match_id": race.id}))
            revision = json.loads(watcher.recv(60))["body"]["revision"]
            for version in range(MOVES):
                pushed = thread.submit(arrival, revision + version + 1)
                time.sleep(1 / RECORD_PACE)
                began = time.perf_counter()
                race.move(player, 0, version)
                trips.append(time.perf_counter() - began)
                delays.append(pushed.result() - began)
    for name, index in (("median", 9), ("95th percentile", 18)):
        delay, trip = (statistics.quantiles(times, n=20)[index] for times in (delays, trips))
        what = f"from a move to its push, beside its round trip: {name}"
        yield Line(what, duration(delay), duration(trip), f"{delay / trip:.2f}x")
