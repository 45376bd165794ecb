"""What some of a position's numbers settle, given the cells that are already settled."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.engine.analysis.budget import Budget
from minesweeper.engine.analysis.frontier import Clues, Frontier
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells
from minesweeper.engine.solver import Solver, to_digits


class Deduction(NamedTuple):
    numbers: Cells
    cells: Cells
    """The hidden cells that it settles, as mines or as safe."""
    by_total: bool = False


class Position:
    """Cells and numbers are sets of one bit each. `known` is the hidden cells settled so far.

    The board's mines are read only for its open numbers and for cells that are settled.
    """

    def __init__(self, board: Board, total_mines: int, budget: Budget) -> None:
        self.board, self.grid, self.total_mines = board, board.grid, total_mines
        self.hidden = board.grid.everywhere ^ board.opened
        self._budget = budget
        self._steps_per_look = 2 + board.grid.size // 5000

    def spend(self, looks: int = 1) -> None:
        """A look is a dozen operations on sets of cells, which take longer on a larger board."""
        self._budget.spend(looks * self._steps_per_look)

    def each(self, cells: Cells) -> Iterator[Cells]:
        self.spend(cells.bit_count())
        while cells:
            yield (cell := cells & -cells)
            cells ^= cell

    def around(self, numbers: Cells) -> Cells:
        return self.grid.spread(numbers) & self.hidden

    def numbers_beside(self, cells: Cells) -> Cells:
        return self.grid.spread(cells) & self.board.opened

    def mines_in(self, cells: Cells) -> int:
        return (cells & self.board.mines).bit_count()

    def scope(self, deduction: Deduction) -> Cells:
        """The cells that can bear on it."""
        return self.hidden if deduction.by_total else self.around(deduction.numbers)

    def settled_by(self, numbers: Cells, known: Cells, by_total: bool = False) -> Cells:
        """The further cells that are the same in every layout that fits."""
        self.spend()
        if by_total or numbers.bit_count() > 2:
            return self._count(numbers, known, by_total)
        first = numbers & -numbers
        cells = self.around(first) & ~known
        settled = cells if self.mines_in(cells) in (0, cells.bit_count()) else 0
        if first == numbers:
            return settled
        others = self.around(numbers ^ first) & ~known
        if settled or self.mines_in(others) in (0, others.bit_count()):
            return self._count(numbers, known, by_total)
        # One needs so many more mines than the other that they fill the cells that are its alone.
        more = self.mines_in(cells) - self.mines_in(others)
        if more in ((cells & ~others).bit_count(), -(others & ~cells).bit_count()):
            return cells ^ others
        return 0

    def _count(self, numbers: Cells, known: Cells, by_total: bool) -> Cells:
        self.spend(10)
        unknown, shown = self.hidden ^ known, to_digits(numbers)
        lacking = Solver.of(self.grid).count_around(to_digits(unknown & self.board.mines))
        frontier = Frontier(self.grid, self._budget)
        frontier.update(Clues(to_digits(unknown), shown, lacking & shown * 0xF))
        if by_total:
            return Risks(frontier, self.total_mines - self.mines_in(known)).certain()
        return frontier.certain()
