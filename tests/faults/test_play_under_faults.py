"""Several players, retrying as the API asks, while one storage call in five is faulted.

The model is the engine alone: each game must be just what its acknowledged moves make it.
"""

import random
from dataclasses import dataclass, field

import httpx
import pytest

from minesweeper.api.streams.workers import WORKERS
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import PRESETS, Difficulty
from tests.support.api.client import Guest, clearing, expect
from tests.support.api.faults import faulty_site
from tests.support.api.scoreboard import check_boards
from tests.support.api.site import EASY_SEEDS

SEED = EASY_SEEDS["classic"]


class Retrying(httpx.BaseTransport):
    """Sends a request again after a 503, and now and then after a reply that the network lost."""

    def __init__(self, site, rng):
        self.site, self.rng, self.unavailable = site, rng, 0

    def handle_request(self, request):
        while True:
            self.site.next_seed = SEED
            reply = self.site.http.send(request)
            if reply.status_code == 503:
                assert (reply.json()["code"], reply.headers["retry-after"]) == ("unavailable", "1")
                self.unavailable += 1
            elif self.rng.random() > 0.1:
                return httpx.Response(
                    reply.status_code, headers=reply.headers, content=reply.content
                )


@dataclass
class Table:
    guest: Guest
    shown: dict
    model: Game
    plan: list = field(default_factory=list)


class Evening:
    def __init__(self, seed):
        # Two attempts, so that faults do get through to the players.
        self.site, self.faults = faulty_site(seed, attempts=2)
        self.faults.at_random(0.2)
        self.rng = random.Random(seed)
        self.network = Retrying(self.site, self.rng)
        http = httpx.Client(transport=self.network, base_url="http://api")
        self.guests = [Guest(http, f"Player {number}") for number in range(4)]
        self.tables, self.started = [], 0
        self.stream = {worker.name: [] for worker in WORKERS}

    def live(self):
        return [table for table in self.tables if not table.model.finished]

    def start(self):
        guest = self.rng.choice(self.guests)
        self.started += 1
        key = {"idempotency-key": str(self.started)}
        shown = expect(guest.request("POST", "/v1/games", headers=key), 201)
        plan = clearing(shown, SEED)
        if self.rng.random() < 0.25:
            plan[2:] = [("reveal", row, col) for row in range(9) for col in range(9)]
        plan.insert(1, ("unflag", 8, 8))
        self.tables.append(
            Table(guest, shown, Game.seeded(PRESETS[Difficulty.BEGINNER], SEED), plan)
        )

    def move(self):
        if not self.live():
            return self.start()
        table = self.rng.choice(self.live())
        count = self.rng.randint(1, 5)
        batch, table.plan = table.plan[:count], table.plan[count:]
        self.site.now += self.rng.choice([500, 500, 1000])
        before = table.model
        moves = [Move(Action(action), row, col) for action, row, col in batch]
        table.model = before.play_all(moves, self.site.now)
        version, table.shown = table.shown["version"], table.guest.play(table.shown, *batch)
        assert table.shown["version"] == version + 1
        assert table.shown["applied"] == table.model.log.length - before.log.length
        assert (
            len(table.shown["opened"])
            == (table.model.board.opened ^ before.board.opened).bit_count()
        )
        return self.check(table, table.shown)

    def resume(self):
        if self.tables:
            table = self.rng.choice(self.tables)
            self.check(table, table.guest.resume(table.shown))

    def abandon(self):
        for table in self.live()[:1]:
            assert table.guest.delete(f"/v1/games/{table.shown['id']}").status_code in (204, 404)
            self.tables.remove(table)

    def browse(self):
        guest = self.rng.choice(self.guests)
        live = {table.shown["id"] for table in self.live() if table.guest is guest}
        assert {game["id"] for game in guest.games(limit=2)} <= live
        guest.pages("/v1/leaderboards/beginner", "entries", limit=2)
        expect(guest.get("/v1/leaderboards/beginner/me"))

    def go_cold(self):
        self.site.go_cold()
        self.rng.choice(self.guests).refresh()

    def erase(self):
        guest = self.guests.pop()
        expect(guest.delete("/v1/me"), 202)
        self.tables = [table for table in self.tables if table.guest is not guest]

    def deliver(self):
        """As Lambda does: again from the first failure on, and at times what already passed."""
        for worker in WORKERS:
            if records := self.stream[worker.name] + self.site.aws.take(worker):
                failed = self.site.deliver(worker, records)
                numbers = [record["dynamodb"]["SequenceNumber"] for record in records]
                done = numbers.index(failed[0]) if failed else len(records)
                self.stream[worker.name] = records[done - (done and self.rng.random() < 0.3) :]
        return any(self.stream.values())

    @staticmethod
    def check(table, shown):
        model = table.model
        assert (shown["version"], shown["moves_count"]) == (
            table.shown["version"],
            model.log.length,
        )
        assert (shown["status"], shown["board"]) == (model.status, model.board.rows_as_text())
        assert not model.finished or shown["result"]["time_ms"] == model.time_ms


@pytest.mark.parametrize("seed", range(3))
def test_nothing_acknowledged_is_lost_or_doubled(seed):
    evening = Evening(seed)
    weights = {
        "start": 8,
        "move": 40,
        "resume": 4,
        "abandon": 1,
        "browse": 6,
        "deliver": 6,
        "go_cold": 1,
    }
    for number, step in enumerate(
        evening.rng.choices(list(weights), list(weights.values()), k=240)
    ):
        getattr(evening, "erase" if number == 150 else step)()
    while evening.deliver():
        pass

    site, faults, tables = evening.site, evening.faults, evening.tables
    faults.stop()
    site.settle()
    for table in tables:
        evening.check(table, table.guest.resume(table.shown))
    assert {item["i"]["S"] for item in site.items("games")} == {t.shown["id"] for t in tables}
    finished = [(table.guest.id, table.shown) for table in tables if table.model.finished]
    names = {guest.id: guest.session["player"]["name"] for guest in evening.guests}
    check_boards(site, evening.guests, names, finished, lambda _, game: game["result"]["ranked"])

    assert sum(game["result"]["ranked"] for _, game in finished) >= 8
    assert evening.network.unavailable >= 5
    assert set(faults.injected) == {
        *("throttle", "server_error", "timeout", "lost_reply", "conflict"),
        *("unprocessed", "short_page", "empty_page", "stale"),
    }
