"""Whether the local server slows or swells as its store grows.

Two `minesweeper serve` processes run on real folders: one with 100,000 won Expert games of 200
ranked players, and an empty one. One client plays the same simulated Expert games on each, a move a
request, and the servers take turns move by move. Times are the client's wall clock, disk sync
included. Memory is the peak resident size after those games. Start-up runs from launching the
process to its first reply.

Then the full and the empty store take turns game by game. During the full store's turns alone, five
more players a second win, each with a first entry on three leaderboards. This part needs an idle
machine.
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
from typing import Any

from benchmarks.local_client import Client, percentile
from benchmarks.local_data import AlmostWon, fill
from benchmarks.report import Line, within
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper_app.local.folder import DataFolder
from tests.support.games.simulated_players import HONEST, Win
from tests.support.local.server import eventually, server_process

FINISHED_GAMES = 100_000
RANKED_PLAYERS = 200
WINS_A_SECOND = 5
TURNS = 14
STARTS = 5
_STORED = f"{FINISHED_GAMES:,} games stored"


def run() -> Iterator[Line]:
    wins = [HONEST["mouse"].win(PRESETS[Difficulty.EXPERT], seed) for seed in range(TURNS)]
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, "full")
        with DataFolder(full).exclusive() as store:
            waiting = fill(
                store, wins, finished=FINISHED_GAMES, ranked_players=RANKED_PLAYERS, almost_won=600
            )
        yield from _against_an_empty_store(full, wins[:4], scratch)
        with server_process("--data", full) as busy, server_process() as quiet:
            ours, baseline = _move_seconds(busy.url, quiet.url, wins, waiting)
    what = f"a local move, {_STORED} and wins being recorded"
    yield within(f"{what}: median", percentile(ours, 50), percentile(baseline, 50), at_most=1.5)
    yield within(
        f"{what}: 99th percentile", percentile(ours, 99), percentile(baseline, 99), at_most=3
    )


def _against_an_empty_store(full: Path, wins: Sequence[Win], scratch: str) -> Iterator[Line]:
    empty = Path(scratch, "empty")
    with server_process("--data", full) as large, server_process("--data", empty) as small:
        clients = [Client(server.url) for server in (large, small)]
        for win in wins:
            games = [_start(client, win) for client in clients]
            for move in win.moves[:-1]:
                games = [each.move(game, [move]) for each, game in zip(clients, games, strict=True)]
        memory = [_peak_mib(server.process.pid) for server in (large, small)]
    ours, baseline = (percentile(client.move_seconds, 50) for client in clients)
    yield within(f"a local move, {_STORED}: median", ours, baseline, at_most=1.5)
    yield within(f"local memory, {_STORED}", *memory, at_most=1.5, show="{:.0f} MiB".format)
    starts = [(_start_up(full), _start_up(empty)) for _ in range(STARTS)]
    with_games, without = map(statistics.median, zip(*starts, strict=True))
    yield within(f"local start-up, {_STORED}", with_games, without, at_most=1.5)


def _peak_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _start_up(folder: Path) -> float:
    began = time.perf_counter()
    with server_process("--data", folder) as server:
        Client(server.url, "none").call("GET", "/v1/config")
        return time.perf_counter() - began


def _move_seconds(
    full: str, empty: str, wins: Sequence[Win], waiting: list[AlmostWon]
) -> tuple[list[float], list[float]]:
    ours, baseline = Client(full), Client(empty)
    everyone, recorded_late = RANKED_PLAYERS + len(waiting), 0
    for win in wins:
        _play(baseline, win)
        with _others_winning(full, waiting):
            _play(ours, win)
        recorded_late += everyone - len(waiting) - _ranked(ours)
        eventually(lambda: _ranked(ours) == everyone - len(waiting))
    if recorded_late > (everyone - len(waiting) - RANKED_PLAYERS) / 2:
        raise RuntimeError("most wins were not recorded while the moves were timed")
    return ours.move_seconds, baseline.move_seconds


def _ranked(client: Client) -> int:
    return int(client.call("GET", "/v1/leaderboards/expert?limit=1")["total"])


def _start(client: Client, win: Win) -> Any:
    return client.call("POST", "/v1/games", {"difficulty": "expert", "seed": win.start.setup.seed})


def _play(client: Client, win: Win) -> None:
    """All but the winning move, so that the baseline records nothing."""
    game = _start(client, win)
    for move in win.moves[:-1]:
        game = client.move(game, [move])


@contextmanager
def _others_winning(url: str, waiting: list[AlmostWon]) -> Iterator[None]:
    enough = threading.Event()

    def keep_winning() -> None:
        for due in itertools.count(time.monotonic(), 1 / WINS_A_SECOND):
            if enough.wait(due - time.monotonic()):
                return
            if not waiting:
                raise RuntimeError("the prepared wins ran out: the machine is too busy")
            token, game_id, last_move = waiting.pop()
            Client(url, token).move({"id": game_id, "version": 0}, [last_move])

    with ThreadPoolExecutor(1) as pool:
        winning = pool.submit(keep_winning)
        try:
            yield
        finally:
            enough.set()
        winning.result()
