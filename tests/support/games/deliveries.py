"""The ways in which a win's moves reach the server, and the game that it then holds."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action
from minesweeper.engine.review.suspicions import INSTANT_WIN_MS
from tests.support.games.simulated_players import Win


def deliver(
    win: Win, *, timed: bool = True, every_ms: int = 1, lag_ms: int = 0, first_ms: int = 0
) -> Game:
    """Moves leave at each tick of `every_ms`, take up to `lag_ms`, and none lands before
    `first_ms`."""
    rng = random.Random(len(win.moves))
    game, now = win.start, first_ms
    for move in win.moves:
        leaves = -(-(move.t_ms or 0) // every_ms) * every_ms
        now = max(now, leaves + rng.randint(0, lag_ms))
        game = game.play(move if timed else move._replace(t_ms=None), now)
    return game


def deliver_through_an_outage(
    win: Win,
    *,
    at: float,
    outage_ms: int = 10_000,
    blind: int | None = 6,
    timed: bool = True,
    round_trip_ms: int = 60,
) -> Game:
    """Nothing gets through from the click that is `at` of the way through the game.

    The player makes `blind` moves and then waits for the board, or with None plays on. As in the
    clients, one request is in flight at a time, and the moves made meanwhile form the next.
    """
    first = next(index for index, move in enumerate(win.moves) if move.action is Action.REVEAL)
    stuck = first + round(at * (len(win.moves) - 1 - first))
    over = (win.moves[stuck].t_ms or 0) + outage_ms
    waits_from = len(win.moves) if blind is None else stuck + blind
    game, now = win.start, 0
    for index, move in enumerate(win.moves):
        made = (move.t_ms or 0) + (outage_ms if index >= waits_from else 0)
        if index == stuck:
            now = over
        elif index == stuck + 1:
            now = max(made, now + round_trip_ms)
        else:
            now = max(made, now)
        game = game.play(move._replace(t_ms=made if timed else None), now)
    return game


def deliver_one_at_a_time(win: Win, round_trip_ms: int = 400) -> Game:
    """A client that does not batch falls behind a quick player, and then sends at a steady pace."""
    game, now = win.start, -round_trip_ms
    for move in win.moves:
        now = max(now + round_trip_ms, move.t_ms or 0)
        game = game.play(move, now)
    return game


def deliver_with_false_times(win: Win) -> Game:
    """The moves land when they were made, but `t_ms` tells of a person's pace."""
    rng = random.Random(len(win.moves))
    game, claimed = win.start, 0
    for move in win.moves:
        game = game.play(move._replace(t_ms=claimed), move.t_ms or 0)
        claimed += round(250 * rng.lognormvariate(0, 0.7))
    return game


DELIVERIES: dict[str, Callable[[Win], Game]] = {
    "move by move": deliver,
    "move by move, no t_ms": partial(deliver, timed=False),
    "200 ms batches": partial(deliver, every_ms=200),
    "200 ms batches, no t_ms": partial(deliver, every_ms=200, timed=False),
    "2 s batches, no t_ms": partial(deliver, every_ms=2000, timed=False),
    "up to 600 ms of lag, no t_ms": partial(deliver, lag_ms=600, timed=False),
    "first request 1 s late": partial(deliver, first_ms=1000),
    "first request 5 s late, awaited": partial(deliver_through_an_outage, at=0, outage_ms=5000),
    "one at a time, 400 ms a round trip": deliver_one_at_a_time,
    **{
        f"10 s outage at the {click} click, awaited{'' if timed else ', no t_ms'}": partial(
            deliver_through_an_outage, at=at, timed=timed
        )
        for click, at in (("first", 0), ("middle", 0.5), ("last", 1))
        for timed in (True, False)
    },
    "10 s outage at the middle click, played through": partial(
        deliver_through_an_outage, at=0.5, blind=None
    ),
}


def is_won_unseen(game: Game) -> bool:
    """Over before the first reply can have been seen: a lucky sweep, or a simulation's cheating."""
    return game.time_ms < INSTANT_WIN_MS
