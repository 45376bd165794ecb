"""Puzzles and their answers as replies."""

from __future__ import annotations

from minesweeper.api.analysis.views import steps_view
from minesweeper.api.puzzles import replies
from minesweeper.engine.puzzles.answers import Solution
from minesweeper.storage.puzzles.puzzles import Answer, StoredPuzzle


def puzzle_view(stored: StoredPuzzle) -> replies.Puzzle:
    board, theme, rating = stored.puzzle
    return {
        "id": stored.id,
        "rows": board.grid.rows,
        "cols": board.grid.cols,
        "mines": stored.puzzle.mines,
        "board": board.rows_as_text(),
        "theme": theme.value,
        "rating": rating,
        "game_id": stored.game_id,
    }


def result_view(answer: Answer, solution: Solution) -> replies.PuzzleResult:
    return {
        "row": answer.row,
        "col": answer.col,
        "correct": solution.correct,
        "explanation": solution.explanation,
        "safe": solution.safe,
        "steps": steps_view(solution.steps),
        "rating": answer.rating,
        "rating_change": answer.rating_change,
    }
