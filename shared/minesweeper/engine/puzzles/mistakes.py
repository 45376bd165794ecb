"""The puzzle in a lost game."""

from __future__ import annotations

from minesweeper.engine.analysis.budget import Budget, TooComplex
from minesweeper.engine.analysis.reasons import board_before_loss
from minesweeper.engine.game import Game, Status
from minesweeper.engine.puzzles.making import safe_cells
from minesweeper.engine.puzzles.puzzle import Puzzle, Theme


def puzzle_of_loss(game: Game, budget: Budget) -> Puzzle | None:
    """The position before the losing move, if a cell was certainly safe: the move was then a
    mistake or a needless guess. None too if the position is past the bound."""
    if game.status is not Status.LOST or not game.board.opened:
        return None
    board = board_before_loss(game)
    try:
        return Puzzle(board, Theme.MY_MISTAKES) if safe_cells(board, budget) else None
    except TooComplex:
        return None
