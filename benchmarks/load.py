"""Fifty simulated players at once on `minesweeper serve`, over loopback.

For 30 seconds each plays seeded games of the three presets with a mouse, as the clients do: one
request in flight, and the clicks made meanwhile in the next. That is done at about 2 clicks a
second, and again at a champion's 5. Each time the server is then killed with -9 and started again,
and every game is read back and compared with the engine's board for the same moves. The clients
share the machine with the server.
"""

from __future__ import annotations

import itertools
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from benchmarks.local_client import Client, percentile
from benchmarks.report import Line, duration
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Move
from minesweeper.engine.rules import PRESETS
from tests.support.games.simulated_players import HONEST, Win
from tests.support.local.server import server_process

PLAYERS = 50
SECONDS = 30
# How many times as long as the simulated mouse player each takes over a move.
PACES = {"a practised pace": 2.5, "a champion's pace": 1.0}


class Player:
    def __init__(self, url: str, wins: Sequence[Win], delay: float, slowness: float) -> None:
        self.client = Client(url)
        self._wins = wins
        self._delay = delay
        self._slowness = slowness
        self.expected: dict[str, Game] = {}

    def play(self, until: float) -> None:
        time.sleep(self._delay)
        for win in itertools.cycle(self._wins):
            if time.monotonic() > until:
                return
            self._play_one(win, until)

    def _play_one(self, win: Win, until: float) -> None:
        order = win.start.setup.size._asdict() | {"seed": win.start.setup.seed}
        game = self.client.call("POST", "/v1/games", order)
        began, sent = time.monotonic(), 0

        def seconds_until(move: Move) -> float:
            return began + (move.t_ms or 0) * self._slowness / 1000 - time.monotonic()

        while sent < len(win.moves) and time.monotonic() < until:
            time.sleep(max(0, seconds_until(win.moves[sent])))
            later = win.moves[sent + 1 : sent + 100]
            batch = [win.moves[sent], *(move for move in later if seconds_until(move) <= 0)]
            game = self.client.move(game, batch)
            sent += len(batch)
        self.expected[game["id"]] = win.start.play_all(win.moves[:sent], 0)

    def boards_right(self, url: str) -> int:
        client, right = Client(url, self.client.token), 0
        for game_id, game in self.expected.items():
            found = client.call("GET", f"/v1/games/{game_id}")
            expected = game.board.rows_as_text(), game.status, game.log.length
            right += (found["board"], found["status"], found["moves_count"]) == expected
        return right


def run() -> Iterator[Line]:
    for pace, slowness in PACES.items():
        yield from _load(f"{PLAYERS} simulated players at {pace}", slowness)


def _load(what: str, slowness: float) -> Iterator[Line]:
    sizes = list(PRESETS.values())
    repertoires = [
        [HONEST["mouse"].win(sizes[(n + k) % len(sizes)], 2 * n + k) for k in range(2)]
        for n in range(PLAYERS)
    ]
    with tempfile.TemporaryDirectory() as data:
        with server_process("--data", data) as server, ThreadPoolExecutor(PLAYERS) as pool:
            players = [
                Player(server.url, wins, n / PLAYERS, slowness)
                for n, wins in enumerate(repertoires)
            ]
            began = time.monotonic()
            list(pool.map(lambda player: player.play(began + SECONDS), players))
            elapsed = time.monotonic() - began
            server.process.kill()
        with server_process("--data", data) as server:
            right = sum(player.boards_right(server.url) for player in players)

    games = [game for player in players for game in player.expected.values()]
    seconds = [each for player in players for each in player.client.move_seconds]
    moves = sum(game.log.length for game in games)
    yield Line(
        f"{what}: final boards right",
        f"{right} of {len(games)} ({sum(game.finished for game in games)} finished)",
        target="all",
        met=right == len(games),
    )
    yield Line(
        f"{what}: moves a second",
        f"{moves / elapsed:.0f}, in {len(seconds) / elapsed:.0f} requests",
    )
    yield Line(f"{what}: a move, median", duration(percentile(seconds, 50)))
    yield Line(f"{what}: a move, 99th percentile", duration(percentile(seconds, 99)))
