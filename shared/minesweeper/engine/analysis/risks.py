"""The exact chance of a mine in each hidden cell, the total of mines included.

Every layout that fits the open numbers is equally likely. Layouts are counted in whole numbers,
and a chance is rounded once, at the end.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import nextafter, perm
from operator import mul

from minesweeper.engine.analysis.budget import Budget
from minesweeper.engine.analysis.components import Component, Group, count
from minesweeper.engine.analysis.frontier import Clues, Frontier
from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells

_LEAST, _MOST = nextafter(0, 1), nextafter(1, 0)


class Risks:
    """The risks of one position. Making it raises `TooComplex` past the frontier's budget."""

    def __init__(self, frontier: Frontier, total_mines: int) -> None:
        self._grid, self._budget = frontier.grid, frontier.budget
        self._settled_safe, self._settled_mines = frontier.safe, frontier.mines
        components = frontier.components()
        # The interior is the unknown cells that touch no number.
        self._interior = frontier.unknown
        mines_left = total_mines - frontier.mines.bit_count()
        for component in components:
            self._interior ^= component.cells
            mines_left -= component.fewest
        weights, self._interior_risk = _weigh(
            components, self._interior.bit_count(), mines_left, self._budget
        )
        self._weighted = list(zip(components, weights, strict=True))
        self._groups: list[tuple[Sequence[int], float]] = []
        for component, weight in self._weighted:
            size = 1 + max(weight).bit_length() // 1000
            self._budget.spend(len(component.groups) * (1 + len(weight) * size // 8))
            layouts = _dot(component.layouts, weight)
            for (_, cells), mines in zip(component.groups, component.mines, strict=True):
                self._groups.append((cells, _chance(_dot(mines, weight), layouts * len(cells))))

    @staticmethod
    def of(board: Board, total_mines: int) -> Risks:
        frontier = Frontier(board.grid, Budget())
        frontier.update(Clues.of(board))
        return Risks(frontier, total_mines)

    def safest(self) -> tuple[float, Cells]:
        """The lowest risk of any hidden cell, and the cells that have it."""
        areas = [(cells, risk) for cells, risk in self._areas() if cells]
        lowest = min(risk for _, risk in (*areas, *self._groups))
        found = sum(cells for cells, risk in areas if risk == lowest)
        for group, risk in self._groups:
            if risk == lowest:
                found |= sum(1 << cell for cell in group)
        return lowest, found

    def certain(self) -> Cells:
        """The hidden cells that are certainly safe, or certainly mines."""
        found = sum(cells for cells, risk in self._areas() if risk in (0, 1))
        return found | sum(
            1 << cell for group, risk in self._groups if risk in (0, 1) for cell in group
        )

    def of_opening(self, cells: Cells) -> float:
        """The chance of any mine in `cells`: one hidden cell, or some neighbours of one number."""
        if cells & self._settled_mines:
            return 1.0
        cells &= ~self._settled_safe
        if cells & self._interior:
            return self._interior_risk
        if cells.bit_count() == 1:
            index = cells.bit_length() - 1
            return next(risk for group, risk in self._groups if index in group)
        for component, weight in self._weighted:
            if cells & component.cells:
                return self._of_several(cells, component, weight)
        return 0.0

    def rows(self) -> list[list[float | None]]:
        """Each cell's risk, and None where it is open."""
        grid = self._grid
        length = grid.rows * grid.stride
        areas = self._areas()
        kinds = sum(kind * int(f"{cells:b}", 16) for kind, (cells, _) in enumerate(areas, 1))
        by_kind = {"0": None} | {str(kind): risk for kind, (_, risk) in enumerate(areas, 1)}
        flat = [by_kind[kind] for kind in f"{kinds:0{length}x}"[::-1]]
        for group, risk in self._groups:
            for cell in group:
                flat[cell] = risk
        return [flat[start : start + grid.cols] for start in range(0, length, grid.stride)]

    def _areas(self) -> list[tuple[Cells, float]]:
        return [
            (self._settled_safe, 0.0),
            (self._settled_mines, 1.0),
            (self._interior, self._interior_risk),
        ]

    def _of_several(self, cells: Cells, component: Component, weight: list[int]) -> float:
        """The cells are not independent, so count the layouts that leave them all clear."""
        others = [
            Group(numbers, [cell for cell in group if not cells >> cell & 1])
            for numbers, group in component.groups
        ]
        clear = count(others, component.lacking, self._budget)
        layouts = _dot(component.layouts, weight)
        survived = _dot(clear.layouts, weight[clear.fewest - component.fewest :])
        return _chance(layouts - survived, layouts)


def _weigh(
    components: Sequence[Component], interior: int, mines: int, budget: Budget
) -> tuple[list[list[int]], float]:
    """For each component and each count of its mines, the ways to lay the rest of the board, up
    to a common factor; and the risk of an interior cell. `mines` are those beyond the fewest.
    """
    # before[i][k]: the layouts of the components before the i-th that use k extra mines.
    before = [[1]]
    for component in components:
        so_far, layouts = before[-1], component.layouts
        if len(layouts) > 1:
            budget.spend(_product_steps(so_far, layouts))
            joined = [0] * (len(so_far) + len(layouts) - 1)
            for extra, ways in enumerate(layouts):
                for used, earlier in enumerate(so_far, extra):
                    joined[used] += earlier * ways
            so_far = joined
        before.append(so_far)
    whole = before.pop()
    budget.spend(len(whole) * (1 + len(whole) // 50))
    after = _interior_layouts(interior, mines, len(whole))
    budget.spend(_product_steps(whole, [max(after)]))
    shares = list(map(mul, whole, after))
    interior_mines = _dot(shares, range(mines, mines - len(shares), -1))
    interior_risk = _chance(interior_mines, sum(shares) * interior)

    weights = []
    for component in reversed(components):
        so_far, layouts = before.pop(), component.layouts
        if len(layouts) == 1:
            weights.append([1])
            continue
        budget.spend(2 * _product_steps(so_far, [max(after)]) * len(layouts))
        weights.append([_dot(so_far, after[extra:]) for extra in range(len(layouts))])
        after = [_dot(layouts, after[used : used + len(layouts)]) for used in range(len(so_far))]
    return weights[::-1], interior_risk


def _interior_layouts(cells: int, mines: int, length: int) -> list[int]:
    """comb(cells, mines - k) for each k below `length`, scaled so that the numbers stay short."""
    most, least = min(mines, cells), max(0, mines - length + 1)
    layouts = [0] * length
    ways = perm(most, most - least)
    for inside in range(least, most + 1):
        layouts[mines - inside] = ways
        ways = ways * (cells - inside) // (inside + 1)
    return layouts


def _product_steps(left: Sequence[int], right: Sequence[int]) -> int:
    """The cost of multiplying each of `left` by each of `right`."""
    digits = (4 + max(left).bit_length() // 30) * (4 + max(right).bit_length() // 30)
    return 1 + len(left) * len(right) * (150 + digits) // 1000


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(map(mul, left, right))


def _chance(part: int, whole: int) -> float:
    """Exactly 0 or 1 only where that is certain, never by rounding."""
    if not part:
        return 0.0
    if part == whole:
        return 1.0
    chance = part / whole
    return chance if 0 < chance < 1 else min(max(chance, _LEAST), _MOST)
