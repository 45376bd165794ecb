"""Judging an answer by proof: a cell that is safe only by luck is wrong."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.analysis.proofs import ProofStep, prove
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.analysis.sentences import answer_sentence
from minesweeper.engine.puzzles.puzzle import Puzzle


class Solution(NamedTuple):
    correct: bool
    safe: list[tuple[int, int]]
    steps: list[ProofStep]
    """For the cell that was named if it is safe, and else for the easiest that is."""
    explanation: str


def judge(puzzle: Puzzle, row: int, col: int) -> Solution:
    board, cell = puzzle.board, puzzle.board.grid.at(row, col)
    risks = Risks.of(board, puzzle.mines)
    _, safe = risks.safest()
    steps = prove(board, puzzle.mines, safe & cell or safe)
    explanation = answer_sentence(row, col, risks.of_opening(cell))
    return Solution(bool(safe & cell), board.grid.positions(safe), steps, explanation)
