"""The part of `matches` that runs in real time: a push's delay on a local server."""

from __future__ import annotations

import json
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

from benchmarks.report import Line, duration
from minesweeper.engine.match import COUNTDOWN_MS
from tests.support.local.server import server_process

# The most actions in one second of any recorded game.
RECORD_PACE = 11
MOVES = 100


class Race:
    """A private duel that has just started."""

    def __init__(self, url: str) -> None:
        with httpx.Client(base_url=url, timeout=60) as http:
            self.tokens = [http.post("/v1/players").json()["access_token"] for _ in range(2)]
            host, guest = ({"authorization": f"Bearer {token}"} for token in self.tokens)
            order = {"difficulty": "expert"}
            self.id = http.post("/v1/matches", json=order, headers=host).json()["id"]
            http.post(f"/v1/matches/{self.id}/join", headers=guest).raise_for_status()
            self.socket_url = http.get("/v1/config").json()["socket_url"]
        time.sleep(COUNTDOWN_MS / 1000)

    def move(self, socket: ClientConnection, version: int) -> dict[str, Any]:
        move = {"action": ("flag", "unflag")[version % 2], "row": 0, "col": 0}
        message = {"type": "match_moves", "token": self.tokens[0], "match_id": self.id}
        socket.send(json.dumps(message | {"body": {"version": version, "moves": [move]}}))
        reply = json.loads(socket.recv(60))
        assert reply["status"] == 200, reply
        return dict(reply["body"])


def run() -> Iterator[Line]:
    """On `minesweeper serve` with its data on disk, both from the moment that the move is sent."""
    trips, delays = [], []

    def arrival(revision: int) -> float:
        while json.loads(watcher.recv(60))["match"]["revision"] < revision:
            pass
        return time.perf_counter()

    with server_process() as server, ThreadPoolExecutor(1) as thread:
        race = Race(server.url)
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
                race.move(player, version)
                trips.append(time.perf_counter() - began)
                delays.append(pushed.result() - began)
    for name, index in (("median", 9), ("95th percentile", 18)):
        delay, trip = (statistics.quantiles(times, n=20)[index] for times in (delays, trips))
        what = f"from a move to its push, beside its round trip: {name}"
        yield Line(what, duration(delay), duration(trip), f"{delay / trip:.2f}x")
