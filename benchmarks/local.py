"""Whether the local server slows as its store grows.

Two `minesweeper serve` processes run on real folders: one empty, one with 10,000 won Expert games
of 200 ranked players. One client sends each the same simulated Expert games, a move a request and
one request at a time, in turns of a second or so. During the full store's turns alone, five more
players a second win, each with a first entry on three boards. Times are the client's wall clock,
disk sync included. Start-up runs from launching the process to its first reply.
"""

from __future__ import annotations

import itertools
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from benchmarks.local_client import Client, percentile
from benchmarks.local_data import AlmostWon, fill
from benchmarks.report import Line, within
from minesweeper.engine.rules import PRESETS, Difficulty
from tests.support.games.simulated_players import HONEST, Win
from tests.support.local.server import eventually, server_process

FINISHED_GAMES = 10_000
RANKED_PLAYERS = 200
WINS_A_SECOND = 5
TURNS = 14
STARTS = 5


def run() -> Iterator[Line]:
    wins = [HONEST["mouse"].win(PRESETS[Difficulty.EXPERT], seed) for seed in range(TURNS)]
    with tempfile.TemporaryDirectory() as scratch:
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        waiting = fill(
            full, wins, finished=FINISHED_GAMES, ranked_players=RANKED_PLAYERS, almost_won=400
        )
        starts = [(_start_up(full), _start_up(empty)) for _ in range(STARTS)]
        ours, baseline = _move_seconds(empty, full, wins, waiting)
    what = f"a local move, {FINISHED_GAMES:,} games stored and wins being recorded"
    yield within(f"{what}: median", percentile(ours, 50), percentile(baseline, 50), at_most=1.5)
    yield within(
        f"{what}: 99th percentile", percentile(ours, 99), percentile(baseline, 99), at_most=3
    )
    with_games, without = map(statistics.median, zip(*starts, strict=True))
    yield within(f"local start-up, {FINISHED_GAMES:,} games stored", with_games, without, at_most=3)


def _start_up(folder: Path) -> float:
    began = time.perf_counter()
    with server_process("--data", folder) as server:
        Client(server.url, "none").call("GET", "/v1/config")
        return time.perf_counter() - began


def _move_seconds(
    empty: Path, full: Path, wins: Sequence[Win], waiting: list[AlmostWon]
) -> tuple[list[float], list[float]]:
    with server_process("--data", empty) as quiet, server_process("--data", full) as busy:
        ours, baseline = Client(busy.url), Client(quiet.url)
        everyone = RANKED_PLAYERS + len(waiting)
        for win in wins:
            _play(baseline, win)
            with _others_winning(busy.url, waiting):
                _play(ours, win)
            if _ranked(ours) < everyone - len(waiting) - 2:
                raise RuntimeError("the wins were not recorded while the moves were timed")
            eventually(lambda: _ranked(ours) == everyone - len(waiting))
    return ours.move_seconds, baseline.move_seconds


def _ranked(client: Client) -> int:
    return int(client.call("GET", "/v1/leaderboards/expert?limit=1")["total"])


def _play(client: Client, win: Win) -> None:
    """All but the winning move, so that the baseline records nothing."""
    game = client.call("POST", "/v1/games", {"difficulty": "expert", "seed": win.start.setup.seed})
    for move in win.moves[:-1]:
        game = client.move(game, [move])


@contextmanager
def _others_winning(url: str, waiting: list[AlmostWon]) -> Iterator[None]:
    enough = threading.Event()

    def keep_winning() -> None:
        for due in itertools.count(time.monotonic(), 1 / WINS_A_SECOND):
            if enough.wait(due - time.monotonic()):
                return
            token, game_id, last_move = waiting.pop()
            Client(url, token).move({"id": game_id, "version": 0}, [last_move])

    with ThreadPoolExecutor(1) as pool:
        winning = pool.submit(keep_winning)
        try:
            yield
        finally:
            enough.set()
        winning.result()
