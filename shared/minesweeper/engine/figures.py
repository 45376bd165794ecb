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


def figures_of(game: Game) -> Figures:
    """Those of a retry leave out what its copied moves did."""
    solved = bbbv_solved(game.board) - (game.takeover.bbbv_solved if game.takeover else 0)
    speed = solved * 1000 / game.time_ms if game.time_ms else None
    return Figures(bbbv(game.board), solved, speed, solved / (game.log.length - game.copied_moves))
