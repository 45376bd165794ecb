"""Why a cell is certainly safe, or certainly a mine, in steps that a player can follow.

The search always makes the simplest deduction that is left: from one number, else from two, else
from more, and only then from the total of mines. What the cell does not rest on is then dropped.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from minesweeper.engine.analysis.budget import Budget, TooComplex
from minesweeper.engine.analysis.deductions import Deduction, Position
from minesweeper.engine.analysis.step_sentences import step_sentence
from minesweeper.engine.board import Board
from minesweeper.engine.grid import Cells

# A proof by the total may need a step for each mine. One longer than this helps nobody.
MAX_STEPS = 250


class ProofStep(NamedTuple):
    numbers: list[tuple[int, int]]
    mines: list[tuple[int, int]]
    safe: list[tuple[int, int]]
    by_total: bool
    text: str


def prove(
    board: Board,
    total_mines: int,
    cells: Cells,
    prefer: Cells = 0,
    budget: Budget | None = None,
    *,
    in_pairs: bool = False,
) -> list[ProofStep]:
    """The proof for the easiest of `cells`. Empty if none is certain, and past the bound.

    It keeps to the numbers in `prefer` if they do it one at a time, or with `in_pairs` two at a
    time. Flags are no evidence.
    """
    position = Position(board, total_mines, budget or Budget())
    try:
        found = _Search(position, cells, prefer).by_own_numbers(in_pairs) or (
            _Search(position, cells, position.numbers_beside(position.hidden)).by_any_means()
        )
        found = _shortened(position, found, cells)
    except TooComplex:
        return []
    if len(found) > MAX_STEPS:
        return []
    steps, known, positions = [], 0, board.grid.positions
    for deduction in found:
        numbers, settled, by_total = deduction
        mines, safe = positions(settled & board.mines), positions(settled & ~board.mines)
        text = step_sentence(position, deduction, known)
        steps.append(ProofStep(positions(numbers), mines, safe, by_total, text))
        known |= settled
    return steps


class _Search:
    def __init__(self, position: Position, goal: Cells, numbers: Cells) -> None:
        self._position, self._goal, self._numbers = position, goal, numbers
        self._known: Cells = 0
        self._made: list[Deduction] = []
        # For each settled cell, the deductions that it rests on: a bit for each place in `_made`.
        self._rests_on: dict[Cells, int] = {}
        # Deductions that can be made: how many numbers, how many steps in all, numbers, steps.
        self._ready: list[tuple[int, int, Cells, int]] = []
        # The numbers whose cells have changed since they were last tried alone, and in pairs.
        self._new_alone = self._new_in_pairs = numbers

    def by_own_numbers(self, in_pairs: bool) -> list[Deduction]:
        while not self._known & self._goal:
            if not (self._from_one() or (in_pairs and self._from_two())):
                return []
        return self._proof()

    def by_any_means(self) -> list[Deduction]:
        while not self._known & self._goal:
            if not (self._from_one() or self._from_two() or self._from_many()):
                return []
        return self._proof()

    def _proof(self) -> list[Deduction]:
        reached = self._known & self._goal
        used = self._rests_on[reached & -reached]
        return [each for place, each in enumerate(self._made) if used >> place & 1]

    def _from_one(self) -> bool:
        for number in self._position.each(self._new_alone):
            self._offer(number)
        self._new_alone = 0
        return self._take(1)

    def _from_two(self) -> bool:
        position = self._position
        for number in position.each(self._new_in_pairs):
            partners = position.numbers_beside(position.around(number) & ~self._known)
            for partner in position.each(partners & self._numbers & ~self._new_in_pairs):
                self._offer(number | partner)
            self._new_in_pairs ^= number
        return self._take(2)

    def _offer(self, numbers: Cells) -> None:
        position = self._position
        if settled := position.settled_by(numbers, self._known):
            given = position.around(numbers) & self._known
            if numbers.bit_count() == 1:
                # Safe cells follow from the number's mines, and mines from its safe cells.
                mines = position.board.mines
                given &= ~mines if settled & mines else mines
            steps = self._steps_behind(given)
            heappush(self._ready, (numbers.bit_count(), steps.bit_count(), numbers, steps))

    def _take(self, most_numbers: int) -> bool:
        while self._ready and self._ready[0][0] <= most_numbers:
            _, _, numbers, steps = heappop(self._ready)
            if settled := self._position.settled_by(numbers, self._known):
                self._make(Deduction(numbers, settled), steps)
                return True
        return False

    def _from_many(self) -> bool:
        position, known = self._position, self._known
        numbers = position.numbers_beside(position.hidden ^ known)
        for by_total in (False, True):
            if reached := position.settled_by(numbers, known, by_total) & self._goal:
                break
        else:
            return False
        near = reached & -reached
        numbers = self._fewest(
            numbers, near, lambda fewer: position.settled_by(fewer, known, by_total) & reached
        )
        # Some of them may settle another cell first, which splits one hard step into easier ones.
        by_total = by_total and not position.settled_by(numbers, known)
        numbers = self._fewest(
            numbers, near, lambda fewer: position.settled_by(fewer, known, by_total)
        )
        deduction = Deduction(numbers, position.settled_by(numbers, known, by_total), by_total)
        self._make(deduction, self._steps_behind(position.scope(deduction) & known))
        return True

    def _fewest(self, numbers: Cells, near: Cells, suffice: Callable[[Cells], Cells]) -> Cells:
        """Drop all that can go, the farthest first: by halves, then by quarters, and so on."""
        kept = list(self._outwards(numbers, near))[::-1]
        size = len(kept)
        while size:
            size = size // 2 if size > 1 else 1
            start = 0
            while start < len(kept):
                if suffice(fewer := numbers ^ sum(kept[start : start + size])):
                    numbers = fewer
                    del kept[start : start + size]
                else:
                    start += size
            if size == 1:
                break
        return numbers

    def _outwards(self, numbers: Cells, reach: Cells) -> Iterator[Cells]:
        while numbers:
            self._position.spend()
            reach = self._position.grid.spread(reach)
            yield from self._position.each(numbers & reach)
            numbers &= ~reach

    def _steps_behind(self, cells: Cells) -> int:
        steps = 0
        for cell in self._position.each(cells):
            steps |= self._rests_on[cell]
        return steps

    def _make(self, deduction: Deduction, steps: int) -> None:
        steps |= 1 << len(self._made)
        self._made.append(deduction)
        self._rests_on |= dict.fromkeys(self._position.each(deduction.cells), steps)
        self._known |= deduction.cells
        changed = self._position.numbers_beside(deduction.cells) & self._numbers
        self._new_alone |= changed
        self._new_in_pairs |= changed


def _shortened(position: Position, proof: list[Deduction], goal: Cells) -> list[Deduction]:
    """Without a spare step, and with each step naming all that it settles."""
    while True:
        restated, known = [], 0
        for step in _without_spare_steps(position, proof, goal):
            settled = position.settled_by(step.numbers, known, step.by_total)
            restated.append(step._replace(cells=settled))
            known |= settled
        if restated == proof:
            return proof
        proof = restated


def _without_spare_steps(
    position: Position, proof: list[Deduction], goal: Cells
) -> list[Deduction]:
    known_before = [0]
    for step in proof:
        known_before.append(known_before[-1] | step.cells)
    # The steps kept so far, last first, each with only the cells that are wanted of it.
    kept: list[tuple[Deduction, Cells, Cells]] = []
    dropped, wanted = 0, goal
    for step, known in reversed(list(zip(proof, known_before, strict=False))):
        position.spend(1 + len(kept) // 8)
        without = dropped | step.cells
        if step.cells & goal or any(
            later.cells & ~position.settled_by(later.numbers, given & ~without, later.by_total)
            for later, scope, given in reversed(kept)
            if scope & step.cells
        ):
            scope = position.scope(step)
            kept.append((step._replace(cells=step.cells & wanted), scope, known))
            wanted |= scope
        else:
            dropped = without
    return [step for step, _, _ in reversed(kept)]
