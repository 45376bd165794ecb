"""The daily challenge's boards: each player has mines of their own, at the day's 3BV."""

from __future__ import annotations

import hashlib

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.randomness import draws
from minesweeper.engine.rules import PRESETS, Difficulty, Mode

DIFFICULTY = Difficulty.INTERMEDIATE
MODE = Mode.NO_GUESS
# The middle half of these boards. Each value comes up in about one deal of 30 to 40.
BBBV_RANGE = range(56, 72)
# All of them miss about once in 10**16 starts.
MAX_DEALS = 1500

_SIZE = PRESETS[DIFFICULTY]
_CENTRE = Move(Action.REVEAL, _SIZE.rows // 2, _SIZE.cols // 2, 0)


def bbbv_of_day(day: int) -> int:
    """`day` counts from the Unix epoch. This never changes, or a day's times would not compare."""
    return BBBV_RANGE[next(draws(str(day), "daily")) % len(BBBV_RANGE)]


def deal_daily(day: int, secret: str, now: int) -> Game:
    """An ordinary seeded game, so it verifies like any other, with its centre opened at `now`."""
    wanted = bbbv_of_day(day)
    for number in range(MAX_DEALS):
        seed = hashlib.sha256(f"{secret}/{number}".encode()).hexdigest()[:32]
        game = Game.seeded(_SIZE, seed, MODE).play(_CENTRE, now)
        if bbbv(game.board) == wanted:
            return game
    raise DealFailed(f"no board with a 3BV of {wanted} was found")
