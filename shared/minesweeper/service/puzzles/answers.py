"""Answering a puzzle. The answer and the rating are one transaction, so one answer counts."""

from __future__ import annotations

from minesweeper.engine.puzzles.answers import Solution, judge
from minesweeper.engine.puzzles.puzzle import rating_change
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid, NotFound
from minesweeper.service.ids import is_id
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.players import players
from minesweeper.storage.puzzles import progress, puzzles
from minesweeper.storage.puzzles.progress import Progress
from minesweeper.storage.puzzles.puzzles import Answer, StoredPuzzle


def answer_puzzle(
    backend: Backend, player_id: str, puzzle_id: str, row: int, col: int
) -> tuple[Answer, Solution]:
    """The answer that counts, which is an earlier one if there was one."""
    db = backend.db

    def attempt() -> tuple[Answer, Solution]:
        stored = puzzles.load(db, player_id, puzzle_id) if is_id(puzzle_id) else None
        if stored is None or stored.expired(backend.clock()):
            raise NotFound("You have no puzzle with that id. A puzzle is kept for a week.")
        if stored.answer:
            return stored.answer, judge(stored.puzzle, stored.answer.row, stored.answer.col)
        _check_cell(stored, row, col)
        solution = judge(stored.puzzle, row, col)
        before = progress.load(db, player_id)
        after = _progress_after(before, stored, solution.correct)
        answer = Answer(row, col, after.rating, after.rating - before.rating)
        db.transact(
            [
                players.check_unchanged(load_caller(backend, player_id)),
                puzzles.put_puzzle(stored._replace(answer=answer)),
                progress.put_progress(player_id, after),
            ]
        )
        return answer, solution

    return db.retry_on_conflict(attempt)


def _check_cell(stored: StoredPuzzle, row: int, col: int) -> None:
    grid, _, opened, *_ = stored.puzzle.board
    errors = [
        (name, f"must be from 0 to {length - 1} in this puzzle")
        for name, value, length in (("row", row, grid.rows), ("col", col, grid.cols))
        if not 0 <= value < length
    ]
    if errors:
        raise Invalid(*errors)
    if grid.at(row, col) & opened:
        raise Invalid(("row", "and col must name a hidden cell: that one is open"))


def _progress_after(before: Progress, stored: StoredPuzzle, correct: bool) -> Progress:
    if (puzzle_rating := stored.puzzle.rating) is not None:
        change = rating_change(before.rating, before.tried, puzzle_rating, correct)
        return before._replace(
            rating=before.rating + change, solved=before.solved + correct, tried=before.tried + 1
        )
    if correct and stored.game_id:
        return before._replace(games_done=before.games_done | {stored.game_id})
    return before
