"""ZiNi: a greedy estimate of the fewest clicks that clear a board, with flags and chords."""

from __future__ import annotations

from heapq import heapify, heappop, heappush

from minesweeper.engine.analysis.frontier import indexes
from minesweeper.engine.board import Board


def zini(board: Board) -> int:
    """Chord wherever that saves the most clicks. Where no chord pays, click the next 3BV."""
    return _Clearing(board).clicks()


class _Clearing:
    """A target is one unit of 3BV: an opening, or a number that borders none.

    A number's premium is the targets that a chord on it would clear, less the clicks it takes.
    """

    def __init__(self, board: Board) -> None:
        grid, zeros = board.grid, board.zeros
        stride = grid.stride
        steps = [down + right for down in (-stride, 0, stride) for right in (-1, 0, 1)]
        # Column by column, which is how the published algorithm breaks ties.
        cells = sorted(indexes(grid.everywhere), key=lambda cell: cell % stride)
        self._order = {cell: place for place, cell in enumerate(cells)}
        self._around = {
            cell: [cell + step for step in steps if cell + step in self._order] for cell in cells
        }
        self._unflagged = set(indexes(board.mines))
        self._hidden = set(cells) - self._unflagged
        self._premium = {
            cell: -2 - len(self._unflagged.intersection(self._around[cell]))
            for cell in indexes(grid.everywhere ^ board.mines ^ zeros)
        }
        # Each target's cell leads to the cells that it opens and the numbers whose chord clears it.
        self._targets: dict[int, tuple[set[int], set[int]]] = {}
        for cell in indexes(grid.everywhere ^ (board.mines | grid.spread(zeros))):
            self._add_target({cell}, {cell})
        unvisited = set(indexes(zeros))
        while unvisited:
            opening = [unvisited.pop()]
            for zero in opening:
                beside = unvisited.intersection(self._around[zero])
                unvisited -= beside
                opening += beside
            self._add_target(set(opening), {c for zero in opening for c in self._around[zero]})
        self._best = [(-gain, self._order[cell], cell) for cell, gain in self._premium.items()]
        heapify(self._best)

    def clicks(self) -> int:
        clicks = 0
        for target in sorted(self._targets, key=self._order.__getitem__):
            while (number := self._best_chord()) is not None:
                clicks += self._chord(number)
            if target in self._hidden:
                self._reveal(target)
                clicks += 1
        return clicks

    def _add_target(self, cells: set[int], opens: set[int]) -> None:
        numbers = {near for cell in cells for near in self._around[cell] if near in self._premium}
        for number in numbers:
            self._premium[number] += 1
        self._targets.update(dict.fromkeys(cells, (opens, numbers)))

    def _best_chord(self) -> int | None:
        while self._best and self._best[0][0] <= 0:
            loss, _, cell = heappop(self._best)
            if self._premium[cell] == -loss:
                return cell
        return None

    def _chord(self, number: int) -> int:
        around = self._around[number]
        mines = self._unflagged.intersection(around)
        clicks = (number in self._hidden) + len(mines) + 1
        self._unflagged -= mines
        for mine in mines:
            for cell in self._around[mine]:
                self._adjust(cell, 1)
        for cell in around:
            self._reveal(cell)
        return clicks

    def _reveal(self, cell: int) -> None:
        if cell not in self._hidden:
            return
        opens, numbers = self._targets.get(cell, ({cell}, set()))
        for opened in opens & self._hidden:
            self._hidden.remove(opened)
            self._adjust(opened, 1)
        for number in numbers:
            self._adjust(number, -1)

    def _adjust(self, cell: int, change: int) -> None:
        if cell in self._premium:
            premium = self._premium[cell] = self._premium[cell] + change
            if premium >= 0:
                heappush(self._best, (-premium, self._order[cell], cell))
