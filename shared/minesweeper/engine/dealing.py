"""Laying the mines, from the seed and the first click alone."""

from __future__ import annotations

from collections.abc import Iterator

from minesweeper.engine.bbbv import reaches_bbbv
from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.randomness import draws, pick
from minesweeper.engine.rules import BBBV_FLOORS, PRESETS, Mode, Size, check_size

# The way that new games are dealt. A change to no_guess dealing takes the next number and
# keeps the old ways, so that stored games and replays still check.
DEALER = 1


class DealFailed(Exception):
    """No board of this mode was found for this first click."""


def deal(size: Size, mode: Mode, seed: str, row: int, col: int, dealer: int = DEALER) -> Cells:
    """The mines of a game whose first reveal is at (row, col)."""
    if dealer != DEALER:
        raise ValueError(f"dealer {dealer} is unknown: this release has dealer {DEALER}")
    check_size(size, mode)
    grid = Grid.of(size.rows, size.cols)
    random_source = draws(seed, f"{mode}/{size.rows}x{size.cols}/{size.mines}/{row},{col}")
    first_click = grid.at(row, col)
    if mode == Mode.NO_GUESS:
        return _deal_no_guess(size, first_click, random_source)
    return next(random_boards(size, first_click, random_source))


def random_boards(size: Size, first_click: Cells, random_source: Iterator[int]) -> Iterator[Cells]:
    """Endless uniform sets of mines that spare the first click and meet the 3BV floor."""
    grid = Grid.of(size.rows, size.cols)
    allowed = grid.everywhere ^ grid.spread(first_click)
    if allowed.bit_count() < size.mines:
        allowed = grid.everywhere ^ first_click
    floor = BBBV_FLOORS.get(size, 0)
    while True:
        mines = pick(grid, allowed, size.mines, random_source)
        if reaches_bbbv(Board(grid, mines), floor):
            yield mines


def _deal_no_guess(size: Size, first_click: Cells, random_source: Iterator[int]) -> Cells:
    # Imported here so that a cold start pays for the solver only when it is needed.
    from minesweeper.engine.no_guess import OutOfSteps, Search

    search = Search(Grid.of(size.rows, size.cols), first_click)
    boards = random_boards(size, first_click, random_source)
    try:
        if size in PRESETS.values():
            # Times on presets are compared, so these are never repaired: repair has a bias.
            return next(filter(search.clears, boards))
        return search.repair(next(boards), random_source)
    except OutOfSteps:
        raise DealFailed("no board without a guess was found for this first click") from None
