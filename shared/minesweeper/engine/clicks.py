"""A player's clicks, by kind."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action

_EFFECTS = {
    Action.REVEAL: Board.reveal,
    Action.FLAG: Board.flag,
    Action.UNFLAG: Board.unflag,
    Action.CHORD: Board.chord,
}


class Clicks(NamedTuple):
    reveals: int
    flags: int
    """Flags set and taken away."""
    chords: int
    wasted: int
    """Those of the other three that changed nothing."""


def count_clicks(game: Game) -> Clicks:
    """Plays the whole log again. A retry's copied moves are not counted."""
    grid = game.board.grid
    board = Board(grid, game.board.mines)
    moves, copied = game.log.since(grid, 0), game.copied_moves
    for action, row, col in moves[:copied]:
        board = _EFFECTS[action](board, grid.at(row, col))
    counts, wasted = dict.fromkeys(Action, 0), 0
    for action, row, col in moves[copied:]:
        before, board = board, _EFFECTS[action](board, grid.at(row, col))
        counts[action] += 1
        wasted += board == before
    flags = counts[Action.FLAG] + counts[Action.UNFLAG]
    return Clicks(counts[Action.REVEAL], flags, counts[Action.CHORD], wasted)
