"""Dealing boards that deduction alone clears.

Seeds are pinned to what this module deals: a change to its choices takes a new dealer number.
"""

from __future__ import annotations

from collections.abc import Iterator

from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.randomness import pick, pick_one
from minesweeper.engine.solver import Solver, to_cells, to_digits

# The bound on one deal, in steps times the cells that each step sweeps. It counts no time, so a
# seed has the same outcome on every machine. Raising it changes no board that was ever dealt.
MAX_WORK = 60_000_000
# What a step costs on any board, in cells.
_STEP_OVERHEAD = 400


class OutOfSteps(Exception):
    pass


class Search:
    """One deal's hunt for a board. It knows the mines, and shows the solver only open numbers."""

    def __init__(self, grid: Grid, first_click: Cells) -> None:
        self.steps_left = MAX_WORK // (grid.size + _STEP_OVERHEAD)
        self._grid = grid
        self._solver = Solver.of(grid)
        self._first_click = first_click

    def clears(self, mines: Cells) -> bool:
        """Whether deduction alone opens every safe cell, from the first click."""
        if has_coin_toss(self._grid, mines):
            return False
        opened, _ = self._solve_from_start(mines)
        return opened | mines == self._grid.everywhere

    def solve(self, mines: Cells, opened: Cells, flags: Cells) -> tuple[Cells, Cells]:
        """What is open and flagged once the solver, going on from here, finds nothing more."""
        solver = self._solver
        numbers = solver.count_around(to_digits(mines))
        shown, marked = to_digits(opened), to_digits(flags)
        while self.steps_left > 0:
            self.steps_left -= 1
            safe, found = solver.deduce(numbers & shown * 0xF, shown, marked)
            if not (safe or found):
                return to_cells(shown), to_cells(marked)
            shown |= safe
            marked |= found
        raise OutOfSteps

    def repair(self, mines: Cells, random_source: Iterator[int]) -> Cells:
        """Move mines from where the solver sticks, until it clears the board from the start."""
        while True:
            opened, flags = self._solve_from_start(mines)
            if opened | mines == self._grid.everywhere:
                return mines
            mines = self._force_through(mines, opened, flags, random_source)

    def _solve_from_start(self, mines: Cells) -> tuple[Cells, Cells]:
        return self.solve(mines, Board(self._grid, mines).reveal(self._first_click).opened, 0)

    def _force_through(
        self, mines: Cells, opened: Cells, flags: Cells, random_source: Iterator[int]
    ) -> Cells:
        """Move a mine each time that the solver sticks, and let it go on from where it was.

        A move can spoil an earlier deduction, so the outcome proves nothing until it is solved
        afresh. But few do, and starting over after each move would cost many times more.
        """
        grid = self._grid
        allowed = grid.everywhere ^ grid.spread(self._first_click)
        while opened | mines != grid.everywhere:
            unknown = grid.everywhere ^ opened ^ flags
            in_doubt = mines & unknown & grid.spread(opened)
            wall = flags & grid.spread(unknown)
            source = pick_one(grid, in_doubt or wall, random_source)
            # Anywhere, so that mines do not pile up in the part that is solved last.
            target = pick(grid, allowed & ~mines, 1, random_source)
            mines ^= source | target
            flags = flags & ~source | target & opened
            opened, flags = self.solve(mines, opened & ~target, flags)
        return mines


def has_coin_toss(grid: Grid, mines: Cells) -> bool:
    """Whether a pair of cells, or a 2 by 2 square, can be flipped without changing any number.

    No solver clears such a board. Nearly half of Expert boards have one, and this is far cheaper
    than solving most of the board to find that out.
    """
    down = grid.stride
    safe = grid.everywhere ^ mines
    # Each pattern is marked at its top left cell. Only a safe cell beyond its ends can settle it.
    across = mines & safe >> 1 | safe & mines >> 1
    upright = mines & safe >> down | safe & mines >> down
    square = across & across >> down & upright
    ends = safe << 1 | safe >> 2
    wide = safe | safe << 1 | safe >> 1
    return bool(
        across & ~(ends | ends << down | ends >> down)
        or upright & ~(wide << down | wide >> 2 * down)
        or square & ~(ends << down | ends >> 2 * down)
    )
