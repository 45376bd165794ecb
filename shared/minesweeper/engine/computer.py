"""The computer opponent, which plays a no-guess board as a person might.

`Computer` is shown only the board as a player sees it. It works outwards from its last click, and
takes longer over a far cell, and over a step that needs two numbers.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, log2

from minesweeper.engine.analysis.moves import nearest_first
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.paces import HABITS, Pace
from minesweeper.engine.randomness import draws
from minesweeper.engine.solver import Solver, to_cells

_NUMBERS = str.maketrans("#F.", "000")
_OPENED = str.maketrans("012345678#F.", "111111111000")
_FLAGS = str.maketrans("012345678#F.", "000000000010")


class Computer:
    def __init__(self, grid: Grid, pace: Pace, seed: str, row: int, col: int) -> None:
        """(row, col) is the cell that was opened for it."""
        self._grid = grid
        self._habits = HABITS[pace]
        self._random = draws(seed, f"computer/{pace}")
        self._at = row, col
        self._t_ms = 0
        # What it has worked out, and may not have clicked yet.
        self._safe: Cells = 0
        self._mines: Cells = 0

    def move(self, seen: Sequence[str]) -> Move:
        """Its next move, given `Board.rows_as_text`. It never guesses."""
        text = ".".join(seen)[::-1]
        opened, flags = (int(text.translate(table), 2) for table in (_OPENED, _FLAGS))
        unknown = self._grid.everywhere ^ opened ^ flags
        if (self._safe | self._mines) & unknown:
            return self._click_nearest(unknown, 0)
        if move := self._from_one_number(seen, opened, flags, unknown):
            return move
        digits = (int(text.translate(table), 16) for table in (_NUMBERS, _OPENED, _FLAGS))
        self._safe, self._mines = map(to_cells, Solver.of(self._grid).deduce(*digits))
        if not self._safe | self._mines:
            raise ValueError("the board needs a guess")
        return self._click_nearest(unknown, self._habits.two_numbers_ms)

    def _from_one_number(
        self, seen: Sequence[str], opened: Cells, flags: Cells, unknown: Cells
    ) -> Move | None:
        grid, habits = self._grid, self._habits
        for row, col in nearest_first(grid, opened & grid.spread(unknown), *self._at):
            around = grid.spread(grid.at(row, col))
            cells = around & unknown
            missing = int(seen[row][col]) - (around & flags).bit_count()
            if missing == cells.bit_count():
                self._mines = cells
            elif missing:
                continue
            elif habits.chords and cells.bit_count() > 1:
                return self._click(Action.CHORD, row, col, habits.one_number_ms)
            else:
                self._safe = cells
            return self._click_nearest(unknown, habits.one_number_ms)
        return None

    def _click_nearest(self, unknown: Cells, thought_ms: int) -> Move:
        row, col = nearest_first(self._grid, (self._safe | self._mines) & unknown, *self._at)[0]
        action = Action.FLAG if self._grid.at(row, col) & self._mines else Action.REVEAL
        return self._click(action, row, col, thought_ms)

    def _click(self, action: Action, row: int, col: int, thought_ms: int) -> Move:
        travel = max(1, log2(1 + dist(self._at, (row, col))))
        # From two thirds to one and a half times as long.
        variation = 1.5 ** (next(self._random) / 0x8000 - 1)
        self._t_ms += round((thought_ms + self._habits.click_ms * travel) * variation)
        self._at = row, col
        return Move(action, row, col, self._t_ms)


def play_out(game: Game, pace: Pace, seed: str) -> Game:
    """Win a no-guess game whose first click was made at time 0. Each move opens or flags a cell,
    so there are fewer moves than cells."""
    _, row, col, _ = game.moves[-1]
    computer = Computer(game.board.grid, pace, seed, row, col)
    while not game.finished:
        move = computer.move(game.board.rows_as_text())
        game = game.play(move, move.t_ms or 0)
    return game
