"""Making a puzzle from a seed: boards are played until a position has the theme."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from minesweeper.engine.analysis.budget import Budget, TooComplex
from minesweeper.engine.analysis.frontier import Clues, Frontier
from minesweeper.engine.analysis.proofs import ProofStep, prove
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.board import Board
from minesweeper.engine.dealing import DealFailed, random_boards
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.puzzles.puzzle import Puzzle, Theme
from minesweeper.engine.randomness import draws, pick_one
from minesweeper.engine.rules import Size
from minesweeper.engine.solver import Solver, to_cells, to_digits

# A seed's search is bounded by these boards and by one position's budget for them all.
_MAX_BOARDS = 300


class _Level(NamedTuple):
    size: Size
    base_rating: int


_LEVELS = {
    Theme.ONE_NUMBER: _Level(Size(7, 7, 10), 800),
    Theme.TWO_NUMBERS: _Level(Size(8, 8, 14), 1300),
    Theme.CHAIN: _Level(Size(9, 9, 20), 1700),
    # Small, since every mine that is already settled has to be counted.
    Theme.MINE_COUNT: _Level(Size(6, 6, 8), 1900),
}


def theme_for(rating: int, seed: str) -> Theme:
    """The theme whose base rating is nearest to a draw from 400 below `rating` to 200 above."""
    aim = rating - 400 + next(draws(seed, "puzzle theme")) % 601
    return min(_LEVELS, key=lambda theme: abs(_LEVELS[theme].base_rating - aim))


def make_puzzle(theme: Theme, seed: str) -> Puzzle:
    size, budget = _LEVELS[theme].size, Budget()
    grid, random_source = Grid.of(size.rows, size.cols), draws(seed, f"puzzle/{theme}")
    first_click = pick_one(grid, grid.everywhere, random_source)
    with suppress(TooComplex):
        for mines in islice(random_boards(size, first_click, random_source), _MAX_BOARDS):
            start = Board(grid, mines).reveal(first_click)
            for board in _positions_with(theme, start, random_source, budget):
                safe = safe_cells(board, budget)
                # Otherwise a click at random would do too well.
                if 3 * safe.bit_count() > grid.size - board.opened.bit_count():
                    continue
                if steps := prove(board, size.mines, safe, budget=budget):
                    return Puzzle(board, theme, _rating(theme, steps))
    raise DealFailed(f"no {theme} puzzle was found for this seed")


def safe_cells(board: Board, budget: Budget | None = None) -> Cells:
    """All that the open numbers and the total of mines prove safe. Raises `TooComplex`."""
    frontier = Frontier(board.grid, budget or Budget())
    frontier.update(Clues.of(board))
    risk, cells = Risks(frontier, board.mines.bit_count()).safest()
    return 0 if risk else cells


def _rating(theme: Theme, steps: list[ProofStep]) -> int:
    """A formula, not a measurement: more for a wider hardest step, and for a longer proof."""
    widest = max(len(step.numbers) for step in steps)
    return (
        _LEVELS[theme].base_rating + 50 * min(max(widest - 3, 0), 6) + 20 * min(len(steps) - 1, 10)
    )


def _positions_with(
    theme: Theme, board: Board, random_source: Iterator[int], budget: Budget
) -> Iterator[Board]:
    """Plays on by the simplest means, and by a lucky guess where nothing is safe."""
    grid, frontier = board.grid, Frontier(board.grid, budget)
    while not board.cleared:
        needed, safe = _easiest(board, frontier)
        if needed is theme:
            yield board
        unopened = grid.everywhere ^ board.mines ^ board.opened
        beside = unopened & grid.spread(board.opened)
        board = board.reveal(safe or pick_one(grid, beside or unopened, random_source))


def _easiest(board: Board, frontier: Frontier) -> tuple[Theme | None, Cells]:
    """The simplest means that show a safe cell, and some cells that they show."""
    frontier.update(clues := Clues.of(board))
    if frontier.safe:
        return Theme.ONE_NUMBER, frontier.safe
    solver, known_mines = Solver.of(board.grid), to_digits(frontier.mines)
    while True:
        safe, mines = solver.deduce(clues.numbers, clues.shown, known_mines)
        if safe:
            return Theme.TWO_NUMBERS, to_cells(safe)
        if not mines:
            break
        known_mines |= mines
    if safe := frontier.certain() & ~board.mines:
        return Theme.CHAIN, safe
    risk, safe = Risks(frontier, board.mines.bit_count()).safest()
    return (None, 0) if risk else (Theme.MINE_COUNT, safe)
