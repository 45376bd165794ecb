"""A puzzle, and the ratings of puzzles and of their solvers."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.board import Board

FIRST_RATING = 1500
LOWEST_RATING = 400
# The most that one answer moves a rating. It is doubled at first, to find a newcomer's level soon.
_MOST_CHANGE = 32
_FIRST_ANSWERS = 20


class Theme(StrEnum):
    """But for the last, the hardest step that the easiest safe cell needs."""

    ONE_NUMBER = "one_number"
    TWO_NUMBERS = "two_numbers"
    CHAIN = "chain"
    MINE_COUNT = "mine_count"
    MY_MISTAKES = "my_mistakes"


class Puzzle(NamedTuple):
    board: Board
    theme: Theme
    rating: int | None = None

    @property
    def mines(self) -> int:
        return self.board.mines.bit_count()


def rating_change(rating: int, tried: int, puzzle_rating: int, correct: bool) -> int:
    """Elo's, with the puzzle as the opponent, and at least one point."""
    expected = 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))
    most = _MOST_CHANGE * (2 if tried < _FIRST_ANSWERS else 1)
    points = max(1, round(most * abs(correct - expected)))
    return points if correct else max(-points, LOWEST_RATING - rating)
