"""Whether a game was played without flags."""

from __future__ import annotations

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action


def placed_a_flag(finished: Game) -> bool:
    """A flag that was taken off again counts. A `flag` move on an open cell placed none."""
    moves = finished.moves
    if not any(move.action == Action.FLAG for move in moves):
        return False
    game = Game.with_mines(finished.setup.size, finished.board.mines)
    for move in moves:
        game = game.play(move, 0)
        if game.board.flags:
            return True
    return False
