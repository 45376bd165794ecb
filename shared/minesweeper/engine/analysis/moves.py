"""Each move of a finished game: its kind, its risk, and the lowest risk that was on offer."""

from __future__ import annotations

from contextlib import suppress
from enum import StrEnum
from itertools import islice
from math import prod
from typing import NamedTuple

from minesweeper.engine.analysis.budget import GAME_STEPS, Budget, TooComplex
from minesweeper.engine.analysis.frontier import Clues, Frontier
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.game import Game, Status
from minesweeper.engine.grid import Cells, Grid
from minesweeper.engine.moves import Action
from minesweeper.engine.positions import Step, steps_of


class MoveKind(StrEnum):
    FIRST = "first"
    SAFE = "safe"
    FORCED_GUESS = "forced_guess"
    NEEDLESS_GUESS = "needless_guess"
    MISTAKE = "mistake"
    FLAG = "flag"
    WASTED = "wasted"
    UNKNOWN = "unknown"
    COPIED = "copied"


class RatedMove(NamedTuple):
    kind: MoveKind
    risk: float | None = None
    best_risk: float | None = None


class Analysis(NamedTuple):
    status: Status
    moves: list[RatedMove]
    safest: tuple[int, int] | None
    """After a loss, the nearest of the cells that were safer than the last move, if any was."""

    @property
    def verdict(self) -> str:
        return self.moves[-1].kind if self.status is Status.LOST else self.status

    @property
    def complete(self) -> bool:
        return not self.count(MoveKind.UNKNOWN)

    @property
    def luck(self) -> float | None:
        """The chance of surviving all the moves; None if a risk is unknown."""
        if not self.complete:
            return None
        return prod((1 - move.risk for move in self.moves if move.risk), start=1.0)

    def count(self, kind: MoveKind) -> int:
        return sum(move.kind is kind for move in self.moves)


_SAFE = RatedMove(MoveKind.SAFE, 0.0, 0.0)


def analyse(game: Game) -> Analysis:
    rater = _Rater(game.board.grid, game.setup.size.mines)
    moves = [RatedMove(MoveKind.COPIED)] * game.copied_moves
    moves += map(rater.rate, islice(steps_of(game), game.copied_moves, None))
    return Analysis(game.status, moves, rater.safer_than_loss)


def risks_before(game: Game, move: int) -> list[list[float | None]] | None:
    """Each hidden cell's risk before a move, counted from 0; None if that is past the bound."""
    step = next(islice(steps_of(game), move, None))
    with suppress(TooComplex):
        return Risks.of(step.before.board, game.setup.size.mines).rows()
    return None


def nearest_first(grid: Grid, cells: Cells, row: int, col: int) -> list[tuple[int, int]]:
    return sorted(grid.positions(cells), key=lambda at: (at[0] - row) ** 2 + (at[1] - col) ** 2)


class _Rater:
    def __init__(self, grid: Grid, total_mines: int) -> None:
        self._grid = grid
        self._total_mines = total_mines
        self._frontier = Frontier(grid, Budget(GAME_STEPS))
        # A cell that was once certainly safe stays so, which spares most moves any counting.
        self._safe: Cells = 0
        self.safer_than_loss: tuple[int, int] | None = None

    def rate(self, step: Step) -> RatedMove:
        before, after = step.before.board, step.after.board
        action, row, col = step.move[:3]
        if after == before:
            return RatedMove(MoveKind.WASTED)
        if action in (Action.FLAG, Action.UNFLAG):
            return RatedMove(MoveKind.FLAG)
        if step.is_first_reveal:
            # Dealing spares the first click. One that hit a drawn layout's mine was not spared.
            risk = self._total_mines / self._grid.size if after.exploded else 0.0
            return RatedMove(MoveKind.FIRST, risk, risk)
        cells = self._grid.at(row, col)
        if action == Action.CHORD:
            cells = self._grid.spread(cells) & ~(before.opened | before.flags)
        if after.exploded:
            # The verdict matters most, so it does not depend on what earlier moves have left.
            self._frontier.budget = Budget()
        try:
            return self._rate_opening(step, cells)
        except TooComplex:
            return RatedMove(MoveKind.UNKNOWN)

    def _rate_opening(self, step: Step, cells: Cells) -> RatedMove:
        frontier = self._frontier
        if not cells & ~self._safe:
            return _SAFE
        frontier.budget.start_position()
        if frontier.budget.exhausted:
            return RatedMove(MoveKind.UNKNOWN)
        frontier.update(Clues.of(step.before.board))
        self._safe |= frontier.safe
        if not cells & ~self._safe:
            return _SAFE
        risks = Risks(frontier, self._total_mines)
        best_risk, safest = risks.safest()
        if best_risk == 0:
            self._safe |= safest
        risk = risks.of_opening(cells)
        if risk == 0:
            return _SAFE
        if step.after.board.exploded and best_risk < risk:
            # A losing chord may have opened some of them, and one still hidden shows better.
            safest = safest & ~step.after.board.opened or safest
            self.safer_than_loss = nearest_first(self._grid, safest, *step.move[1:3])[0]
        if risk == 1:
            return RatedMove(MoveKind.MISTAKE, risk, best_risk)
        kind = MoveKind.FORCED_GUESS if best_risk else MoveKind.NEEDLESS_GUESS
        return RatedMove(kind, risk, best_risk)
