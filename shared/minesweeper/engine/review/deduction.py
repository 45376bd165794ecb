"""How a game's reveals followed from what could be deduced. It runs the solver at every step."""

from __future__ import annotations

import math
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Cells
from minesweeper.engine.moves import Action
from minesweeper.engine.positions import steps_of
from minesweeper.engine.solver import Digits, Solver, to_cells, to_digits


class Reveals(NamedTuple):
    reactions_ms: list[int]
    """For each reveal of a provably safe cell, how long that had been provable."""
    nearest: int
    """How many of those took the provably safe cell nearest to the move before."""
    guesses: int
    """Reveals of a cell not proved safe while another was."""


def reveals_of(game: Game) -> Reveals:
    grid = game.board.grid
    solver = Solver.of(grid)
    safe_since: dict[tuple[int, int], int] = {}
    reactions_ms: list[int] = []
    nearest = guesses = known_mines = 0
    last = (0, 0)
    for step in steps_of(game):
        action, row, col, t_ms = step.move
        here, now = (row, col), t_ms or 0
        if step.opened and action is Action.REVEAL and safe_since:
            if here in safe_since:
                reactions_ms.append(now - safe_since[here])
                nearest += math.dist(last, here) <= min(math.dist(last, at) for at in safe_since)
            else:
                guesses += 1
        if step.opened:
            safe, known_mines = _provable(solver, step.after.board, known_mines)
            safe_since = {at: safe_since.get(at, now) for at in grid.positions(safe)}
        last = here
    return Reveals(reactions_ms, nearest, guesses)


def _provable(solver: Solver, board: Board, known_mines: Digits) -> tuple[Cells, Digits]:
    """The cells that the simplest rule that applies proves safe, and the mines known by then."""
    opened = to_digits(board.opened)
    numbers = solver.count_around(to_digits(board.mines)) & opened * 0xF
    while True:
        safe, mines = solver.deduce(numbers, opened, known_mines)
        known_mines |= mines
        if safe or not mines:
            return to_cells(safe), known_mines
