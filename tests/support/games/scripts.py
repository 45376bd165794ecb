"""Scripts that try to rank: what they send, and when it arrives.

Each guesses right where deduction runs out, so that every try is a win.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from tests.support.games.simulated_players import BOTS, HONEST, Player, between, deduce

MAX_BATCH = 100
# Around the limits, and far beyond them.
WAITS_MS = (0, 3000, 10_000, 11_000, 12_000, 13_000, 30_000, 45_000, 60_000, 600_000)


class Request(NamedTuple):
    at_ms: int
    moves: list[Move]


Script = Callable[[Game, random.Random], list[Request]]


def played(start: Game, requests: list[Request]) -> Game:
    game = start
    for at_ms, moves in requests:
        game = game.play_all(moves, at_ms)
    return game


def all_safe_cells_at_once(where: str, *, chords: bool = False) -> Script:
    """It waits before its "last" batch, its "second", one in the "middle", or "every" one."""

    def script(start: Game, rng: random.Random) -> list[Request]:
        batches = list(_passes(start, rng, chords=chords))
        count = len(batches)
        waiting = {
            "last": [count - 1],
            "second": [1],
            "middle": [rng.randrange(1, count)] if count > 1 else [],
            "every": range(1, count),
        }[where]
        wait_ms, round_trip_ms = rng.choice(WAITS_MS) // (len(waiting) or 1), rng.choice((1, 30))
        requests, now = [], 0
        for index, batch in enumerate(batches):
            now += round_trip_ms + (wait_ms if index in waiting else 0)
            requests += [
                Request(now, batch[at : at + MAX_BATCH]) for at in range(0, len(batch), MAX_BATCH)
            ]
        return _stamped(requests, rng)

    return script


def instant_with_a_wait(start: Game, rng: random.Random) -> list[Request]:
    """Move by move along a person's route, with one wait anywhere."""
    moves = BOTS["instant, chording"].win_from(start, rng.getrandbits(32)).moves
    waits_at, wait_ms = rng.randrange(len(moves)), rng.choice(WAITS_MS)
    requests = [
        Request((move.t_ms or 0) + wait_ms * (index > waits_at), [move])
        for index, move in enumerate(moves)
    ]
    return _stamped(requests, rng)


def fixed_pace(padding: str) -> Script:
    """Along a person's route. It pads with "repeats" on the beat, or between two beats with
    "idle" clicks or flag "toggles"."""

    def script(start: Game, rng: random.Random) -> list[Request]:
        route = Player(HONEST["mouse"].route, between(0, 0))
        first, *moves = route.win_from(start, rng.getrandbits(32)).moves
        board = start.play(first, 0).board
        mine = board.grid.positions(board.mines)[0]
        extras = {
            "idle": [first],
            "toggles": [Move(Action.FLAG, *mine), Move(Action.UNFLAG, *mine)],
        }
        pace_ms, now = rng.randrange(200, 700), 0
        requests = [Request(now, [first])]
        for move in moves:
            if rng.random() < 0.3 and padding == "repeats":
                for _ in range(rng.randint(1, 3)):
                    now += pace_ms
                    requests.append(Request(now, requests[-1].moves))
            elif rng.random() < 0.3 and padding in extras:
                requests.append(Request(now + rng.randrange(pace_ms), extras[padding]))
            now += pace_ms
            requests.append(Request(now + rng.randrange(15), [move]))
        return _stamped(requests, rng)

    return script


def fixed_pause(where: str) -> Script:
    """It sleeps a fixed time for each move, and repeats its first click "before" or "after"."""

    def script(start: Game, rng: random.Random) -> list[Request]:
        route = Player(HONEST["mouse"].route, between(0, 0))
        first, *moves = route.win_from(start, rng.getrandbits(32)).moves
        pause_ms, now = rng.randrange(150, 600), 0
        requests = [Request(now, [first])]
        for move in moves:
            now += pause_ms * (where == "after")
            for _ in range(rng.randint(1, 4) * (rng.random() < 0.3)):
                now += 30
                requests.append(Request(now, [first]))
            now += 30 + pause_ms * (where == "before")
            requests.append(Request(now, [move]))
        return _stamped(requests, rng)

    return script


def _passes(start: Game, rng: random.Random, *, chords: bool) -> Iterator[list[Move]]:
    size = start.setup.size
    first = Move(Action.REVEAL, size.rows // 2, size.cols // 2)
    yield [first]
    board, known_mines, shuffled = start.play(first, 0).board, 0, rng.random() < 0.5
    while not board.cleared:
        safe, known_mines = deduce(board, known_mines)
        cells = board.grid.positions(safe)
        if shuffled:
            rng.shuffle(cells)
        moves = list(_chords(board, cells, known_mines)) if chords else []
        moves = moves or [Move(Action.REVEAL, *at) for at in cells]
        board = start._replace(board=board, timer=start.timer.start(0)).play_all(moves, 0).board
        yield moves


def _chords(board: Board, cells: list[tuple[int, int]], known_mines: int) -> Iterator[Move]:
    grid = board.grid
    yield from (Move(Action.FLAG, *at) for at in grid.positions(known_mines & ~board.flags))
    numbers = [at for cell in cells for at in grid.positions(grid.spread(grid.at(*cell)))]
    for at in dict.fromkeys(numbers):
        cell = grid.at(*at)
        if cell & board.opened and not grid.spread(cell) & board.mines & ~known_mines:
            yield Move(Action.CHORD, *at)


def _stamped(requests: list[Request], rng: random.Random) -> list[Request]:
    """With a `t_ms` that is absent, true, forged, or any of those move by move."""
    kinds = rng.choice((["absent"], ["true"], ["forged"], ["absent", "true", "forged"]))
    began, forged, median_ms = requests[0].at_ms, 0, rng.choice((120, 250, 400))
    stamped = []
    for at_ms, moves in requests:
        stamped.append(Request(at_ms - began, []))
        for move in moves:
            t_ms = {"absent": None, "true": at_ms - began, "forged": forged}[rng.choice(kinds)]
            stamped[-1].moves.append(move._replace(t_ms=t_ms))
            forged += round(median_ms * rng.lognormvariate(0, 0.7))
    return stamped


SCRIPTS: dict[str, Script] = {
    **{
        f"all safe cells at once{', chording' * chords}, waits before {batch}": (
            all_safe_cells_at_once(where, chords=chords)
        )
        for where, batch in (
            ("last", "the last batch"),
            ("second", "the second batch"),
            ("middle", "a middle batch"),
            ("every", "every batch"),
        )
        for chords in (False, True)
    },
    "instant, nearest cell first, waits once": instant_with_a_wait,
    "fixed pace, padded with repeats": fixed_pace("repeats"),
    "fixed pace, padded with idle clicks": fixed_pace("idle"),
    "fixed pace, padded with flags": fixed_pace("toggles"),
    "fixed pause, with quick clicks before it": fixed_pause("before"),
    "fixed pause, with quick clicks after it": fixed_pause("after"),
}
