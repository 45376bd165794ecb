"""The one walk over a game's positions, for the review, the replay check and analysis."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Cells
from minesweeper.engine.moves import Move
from minesweeper.engine.rules import Size


class Step(NamedTuple):
    before: Game
    move: Move
    after: Game

    @property
    def opened(self) -> Cells:
        return self.after.board.opened ^ self.before.board.opened

    @property
    def is_first_reveal(self) -> bool:
        return self.before.timer.started_at is None and self.after.timer.started_at is not None


def walk(size: Size, mines: Cells, moves: Iterable[Move], copied_moves: int = 0) -> Iterator[Step]:
    """Each move with the game before and after it, up to the move that ends the game."""
    game = Game.with_mines(size, mines).as_retry(copied_moves)
    for move in moves:
        before, game = game, game.play(move, 0)
        yield Step(before, move, game)
        if game.finished:
            return


def steps_of(game: Game) -> Iterator[Step]:
    return walk(game.setup.size, game.board.mines, game.moves)
