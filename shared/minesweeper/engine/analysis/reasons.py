"""The proofs that go with a hint and with the verdict on a lost game."""

from __future__ import annotations

from minesweeper.engine.analysis.hints import Hint
from minesweeper.engine.analysis.moves import Analysis, MoveKind
from minesweeper.engine.analysis.proofs import ProofStep, prove
from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action


def hint_steps(game: Game, hint: Hint) -> list[ProofStep]:
    if hint.risk or not game.board.opened:
        return []
    grid = game.board.grid
    cell = grid.at(hint.row, hint.col)
    return prove(game.board, game.setup.size.mines, cell, prefer=grid.cells(hint.because))


def verdict_steps(game: Game, analysis: Analysis) -> list[ProofStep]:
    """Why a mistake's cell was a mine, or why `safest` was safe at a needless guess."""
    if analysis.verdict == MoveKind.MISTAKE:
        cells = game.board.exploded
    elif analysis.verdict == MoveKind.NEEDLESS_GUESS and analysis.safest:
        cells = game.board.grid.at(*analysis.safest)
    else:
        return []
    return prove(board_before_loss(game), game.setup.size.mines, cells)


def board_before_loss(game: Game) -> Board:
    """Without its flags."""
    board, moves = game.board, game.moves
    # Only a chord can have opened cells as it lost.
    if moves[-1].action == Action.CHORD:
        board = Game.with_mines(game.setup.size, board.mines).play_all(moves[:-1], 0).board
    return Board(board.grid, board.mines, board.opened)
