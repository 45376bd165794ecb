from collections import Counter

import pytest

from minesweeper.api.analysis.views import steps_view
from minesweeper.api.puzzles.views import puzzle_view
from minesweeper.engine.analysis.budget import Budget
from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.puzzles import making
from minesweeper.engine.puzzles.answers import judge
from minesweeper.engine.puzzles.making import make_puzzle, theme_for
from minesweeper.engine.puzzles.puzzle import LOWEST_RATING, Theme, rating_change
from minesweeper.storage.puzzles.puzzles import StoredPuzzle
from tests.support.api.puzzles import hidden_cells, safe_cells, unsafe_cells
from tests.support.games.proof_checker import Seen, check_proof, theme_of

BASE_RATINGS = {"one_number": 800, "two_numbers": 1300, "chain": 1700, "mine_count": 1900}


@pytest.mark.parametrize("theme", BASE_RATINGS)
def test_safe_is_what_ms_toollib_finds_and_the_theme_and_rating_are_right(theme):
    boards = set()
    for seed in range(100):
        puzzle = make_puzzle(Theme(theme), str(seed))
        shown = puzzle_view(StoredPuzzle("", "", 0, puzzle))
        seen, safe = Seen(shown["board"], shown["mines"]), set(map(tuple, safe_cells(shown)))
        wrong = judge(puzzle, *unsafe_cells(shown)[0])
        assert (wrong.correct, set(wrong.safe)) == (False, safe)
        assert 0 < 3 * len(safe) <= len(hidden_cells(shown))
        assert max(shown["rows"], shown["cols"]) <= 10

        steps = steps_view(wrong.steps)
        check_proof(seen, steps, safe)
        assert seen.theme(safe) == theme_of(steps) == theme
        beyond_three = max(3, *(len(step["numbers"]) for step in steps)) - 3
        extra = 50 * min(beyond_three, 6) + 20 * min(len(steps) - 1, 10)
        assert puzzle.rating == BASE_RATINGS[theme] + extra

        right = judge(puzzle, *max(safe))
        assert right.correct
        check_proof(seen, steps_view(right.steps), {max(safe)})
        boards.add(puzzle.board)
    assert len(boards) == 100


def test_a_cell_that_is_safe_by_luck_is_wrong():
    puzzle = make_puzzle(Theme.TWO_NUMBERS, "2")
    grid, mines, opened, *_ = puzzle.board
    lucky = grid.everywhere & ~(mines | opened | making.safe_cells(puzzle.board))
    solution = judge(puzzle, *grid.positions(lucky)[0])
    assert not solution.correct
    assert "would be a guess: its chance of a mine is" in solution.explanation


def test_the_search_stops_at_its_bound(monkeypatch):
    monkeypatch.setattr(making, "Budget", lambda: Budget(50))
    with pytest.raises(DealFailed):
        make_puzzle(Theme.CHAIN, "a")


@pytest.mark.parametrize(
    ("rating", "themes"),
    [
        (LOWEST_RATING, {"one_number"}),
        (1200, {"one_number", "two_numbers"}),
        (1500, {"two_numbers", "chain"}),
        (2000, {"chain", "mine_count"}),
    ],
)
def test_themes_follow_the_players_rating(rating, themes):
    assert Counter(theme_for(rating, str(seed)) for seed in range(100)).keys() == themes


@pytest.mark.parametrize(
    ("rating", "tried", "puzzle", "correct", "change"),
    [
        (1500, 0, 1500, True, 32),
        (1500, 20, 1500, False, -16),
        (1500, 20, 1900, True, 29),
        (3000, 20, 800, True, 1),
        (LOWEST_RATING + 2, 0, 800, False, -2),
    ],
)
def test_a_rating_moves_as_elos_does(rating, tried, puzzle, correct, change):
    assert rating_change(rating, tried, puzzle, correct) == change
