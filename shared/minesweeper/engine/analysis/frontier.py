"""What the open numbers say about the cells beside them, kept up to date as a game goes on."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from minesweeper.engine.analysis.budget import Budget
from minesweeper.engine.analysis.components import Component, Group, count, split
from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.solver import Digits, Solver, to_cells, to_digits


class Clues(NamedTuple):
    """All that an analysis is told of a board: neither the mines nor the flags."""

    hidden: Digits
    shown: Digits
    """The open cells whose numbers count as evidence."""
    numbers: Digits

    @staticmethod
    def of(board: Board) -> Clues:
        opened = to_digits(board.opened)
        hidden = Solver.of(board.grid).everywhere ^ opened
        return Clues(hidden, opened, _all_numbers(board.grid, board.mines) & opened * 0xF)

    def only(self, numbers: Cells) -> Clues:
        shown = to_digits(numbers)
        return Clues(self.hidden, shown, self.numbers & shown * 0xF)


@lru_cache(maxsize=1)
def _all_numbers(grid: Grid, mines: Cells) -> Digits:
    return Solver.of(grid).count_around(to_digits(mines))


class Frontier:
    """Give `update` the positions of one game in order: it keeps what a move left unchanged."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self.grid = grid
        self.budget = budget
        self.safe: Cells = 0
        """Hidden cells that single numbers prove safe, one deduction after another."""
        self.mines: Cells = 0
        self.unknown: Cells = grid.everywhere
        self._solver = Solver.of(grid)
        self._sevens = self._solver.everywhere * 7
        self._pass_steps = 5 + grid.size // 200
        self._unknown_digits = self._solver.everywhere
        self._mine_digits = self._lacking = self._shown = 0
        self._components: list[Component] = []
        self._counted_numbers: Cells = 0

    def update(self, clues: Clues) -> None:
        """Settle the cells that one number decides, until no more follow."""
        around, sevens = self._solver.count_around, self._sevens
        hidden, shown, numbers = clues
        unknown, mines, shown_digits = self._unknown_digits & hidden, self._mine_digits, shown * 0xF
        self.budget.spend(2 * self._pass_steps)
        while True:
            self.budget.spend(self._pass_steps)
            lacking = numbers - (around(mines) & shown_digits)
            spare = (around(unknown) & shown_digits) - lacking
            # Adding 7 sets the top bit of each digit from 1 to 8.
            satisfied = shown & ~(lacking + sevens >> 3)
            full = shown & ~(spare + sevens >> 3)
            new_safe = around(satisfied & ~full) + sevens >> 3 & unknown
            new_mines = around(full & ~satisfied) + sevens >> 3 & unknown
            if not (new_safe or new_mines):
                break
            unknown ^= new_safe | new_mines
            mines |= new_mines
        self._unknown_digits, self._mine_digits = unknown, mines
        self._lacking, self._shown = lacking, shown
        self.unknown, self.mines = to_cells(unknown), to_cells(mines)
        self.safe = to_cells(hidden) ^ self.unknown ^ self.mines

    def components(self) -> list[Component]:
        """The unknown cells that touch a number, with their layouts counted."""
        grid, unknown = self.grid, self.unknown
        self.budget.spend(self._pass_steps + len(self._components) * (1 + grid.size // 8000))
        shown = to_cells(self._shown)
        changed = grid.spread(shown ^ self._counted_numbers) | grid.everywhere ^ unknown
        self._components = [each for each in self._components if not each.cells & changed]
        self._counted_numbers = shown
        for kept in self._components:
            unknown ^= kept.cells
        groups, lacking = self._group(grid.spread(unknown) & shown, unknown)
        for ordered in split(groups):
            self._components.append(count(ordered, lacking, self.budget))
        return self._components

    def certain(self) -> Cells:
        """The hidden cells that the numbers settle, all taken together but without the total."""
        found = self.safe | self.mines
        for component in self.components():
            layouts = sum(component.layouts)
            for (_, cells), mines in zip(component.groups, component.mines, strict=True):
                if sum(mines) in (0, layouts * len(cells)):
                    found |= sum(1 << cell for cell in cells)
        return found

    def _group(self, numbers: Cells, unknown: Cells) -> tuple[list[Group], dict[int, int]]:
        self.budget.spend(numbers.bit_count() * (8 + self.grid.size // 2000))
        stride = self.grid.stride
        steps = (-stride - 1, -stride, 1 - stride, -1, 1, stride - 1, stride, stride + 1)
        unknown_beside = set(indexes(unknown & self.grid.spread(numbers)))
        digits = f"{self._lacking:x}"
        lacking = {}
        touched: dict[int, tuple[int, ...]] = {}
        for number in indexes(numbers):
            lacking[number] = int(digits[~number])
            for step in steps:
                if (cell := number + step) in unknown_beside:
                    touched[cell] = (*touched.get(cell, ()), number)
        groups: dict[tuple[int, ...], list[int]] = {}
        for cell, its_numbers in touched.items():
            groups.setdefault(its_numbers, []).append(cell)
        return list(map(Group._make, groups.items())), lacking


def indexes(cells: Cells) -> list[int]:
    digits = f"{cells:b}"[::-1]
    found = []
    index = digits.find("1")
    while index >= 0:
        found.append(index)
        index = digits.find("1", index + 1)
    return found
