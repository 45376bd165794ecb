"""The ways in which a win's moves reach the server, and the game that it then holds."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial

from minesweeper.engine.game import Game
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


def deliver_after_a_stall(win: Win, stall_ms: int = 5000, blind: int = 6) -> Game:
    """The first reply is slow: the player makes a few blind moves, then has to wait for it."""
    later = [move._replace(t_ms=(move.t_ms or 0) + stall_ms) for move in win.moves[blind:]]
    return deliver(Win(win.start, [*win.moves[:blind], *later]), first_ms=stall_ms)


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
    "first request 5 s late, awaited": deliver_after_a_stall,
}
