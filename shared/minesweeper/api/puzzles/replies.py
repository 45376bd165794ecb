"""What the routes for puzzles answer."""

from typing_extensions import TypedDict

from minesweeper.api.analysis.replies import ProofStep
from minesweeper.api.replies import BoardRows


class Puzzle(TypedDict):
    """A position without flags, in which some hidden cell is certainly safe."""

    id: str
    rows: int
    cols: int
    mines: int
    """The board's total."""
    board: BoardRows
    theme: str
    """The hardest step that the easiest safe cell needs, or else where the position is from:

    - `one_number`: each step takes a single number.
    - `two_numbers`: two at once.
    - `chain`: three or more at once.
    - `mine_count`: the total of mines.
    - `my_mistakes`: a game that you lost.
    """
    rating: int | None
    """The puzzle's, in points, by a formula from its theme and proof. Null for `my_mistakes`."""
    game_id: str | None
    """The game that the position is from. Null but for `my_mistakes`."""


class PuzzleResult(TypedDict):
    row: int
    """With `col`, the answer that counted: the first."""
    col: int
    correct: bool
    """The numbers and the total of mines prove the cell safe. Luck does not count."""
    explanation: str
    """What was known of that cell, in English. As on screen, its rows and columns count from 1."""
    safe: list[tuple[int, int]]
    """The [row, col] of every cell that would be correct."""
    steps: list[ProofStep]
    """Why your cell is safe or, if it is not, why the easiest of `safe` is. Empty past the bound
    on counting."""
    rating: int
    """Your puzzle rating just after this answer, in points."""
    rating_change: int
    """In points. It is 0 for `my_mistakes`."""
