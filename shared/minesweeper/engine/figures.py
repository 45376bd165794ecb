"""The figures of a finished game's result."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.bbbv import bbbv, bbbv_solved
from minesweeper.engine.game import Game


class Figures(NamedTuple):
    bbbv: int
    bbbv_solved: int
    bbbv_per_s: float | None
    efficiency: float
    estimated_ms: int | None


def figures_of(game: Game) -> Figures:
    """Those of a retry leave out what its copied moves did."""
    copied = game.takeover.bbbv_solved if game.takeover else 0
    whole, solved = bbbv(game.board), bbbv_solved(game.board) - copied
    speed = solved * 1000 / game.time_ms if game.time_ms else None
    estimate = round(game.time_ms * (whole - copied) / solved) if speed else None
    efficiency = solved / (game.log.length - game.copied_moves)
    return Figures(whole, solved, speed, efficiency, estimate if game.board.exploded else None)
