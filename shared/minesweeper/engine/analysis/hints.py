"""A safest cell of a game in progress, and the open numbers that prove it safe."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from minesweeper.engine.analysis.budget import Budget, TooComplex
from minesweeper.engine.analysis.frontier import Clues, Frontier
from minesweeper.engine.analysis.moves import nearest_first
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Cells, Grid

# Of the safe cells nearest to the last move, this many compete for the shortest proof.
_CANDIDATES = 12


class Hint(NamedTuple):
    row: int
    col: int
    risk: float
    because: Sequence[tuple[int, int]] = ()
    """Open numbers that alone prove the cell safe. Empty for a guess, or if the proof needs the
    total of mines or is past the bound."""
    by_total: bool = False
    """No numbers alone prove the cell safe: it takes the total of mines."""
    flagged: bool = False
    """Every safest cell has a flag on it, this one too."""


def hint(game: Game) -> Hint:
    """Raises `TooComplex` if no single number shows a safe cell and the count is past the bound."""
    if game.finished:
        raise ValueError("the game is finished")
    board, grid = game.board, game.board.grid
    last = game.moves[-1][1:3] if game.log.length else (grid.rows // 2, grid.cols // 2)
    clues = Clues.of(board)
    frontier = Frontier(grid, Budget())
    frontier.update(clues)
    if not board.opened and game.setup.seed is not None:
        risk, cells = 0.0, grid.everywhere
    elif frontier.safe & ~board.flags:
        risk, cells = 0.0, frontier.safe
    else:
        try:
            risk, cells = Risks(frontier, game.setup.size.mines).safest()
        except TooComplex:
            if not frontier.safe:
                raise
            risk, cells = 0.0, frontier.safe
    cells = cells & ~board.flags or cells
    candidates = nearest_first(grid, cells & grid.spread(board.opened) or cells, *last)
    best = Hint(*candidates[0], risk)
    if risk == 0 and board.opened:
        prover = _Prover(grid, clues, board.opened)
        with suppress(TooComplex):
            for row, col in candidates[:_CANDIDATES]:
                proof = prover.proof(row, col)
                if proof and (not best.because or len(proof) < len(best.because)):
                    best = Hint(row, col, risk, proof)
            best = best._replace(by_total=not best.because)
    return best._replace(flagged=bool(cells & board.flags))


class _Prover:
    def __init__(self, grid: Grid, clues: Clues, opened: Cells) -> None:
        self._grid = grid
        self._clues = clues
        self._opened = opened
        self._budget = Budget()

    def proof(self, row: int, col: int) -> list[tuple[int, int]]:
        """Widen the circle of numbers until they prove the cell safe, then drop all that can go."""
        grid = self._grid
        cell = reach = grid.at(row, col)
        numbers, rings = 0, 1
        while True:
            earlier = numbers
            for _ in range(rings):
                numbers = grid.spread(reach) & self._opened
                reach = grid.spread(numbers) & ~self._opened
            if numbers == earlier:
                return []
            if self._proves(numbers, cell):
                break
            rings *= 2
        # At the bound the proof still holds: it is only longer than it need be.
        with suppress(TooComplex):
            for at in reversed(nearest_first(grid, numbers, row, col)):
                if self._proves(fewer := numbers ^ grid.at(*at), cell):
                    numbers = fewer
        return grid.positions(numbers)

    def _proves(self, numbers: Cells, cell: Cells) -> bool:
        frontier = Frontier(self._grid, self._budget)
        frontier.update(self._clues.only(numbers))
        return bool(cell & frontier.safe or cell & frontier.certain())
