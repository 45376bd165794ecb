"""Dealing without guesses, judged by ms-toollib.

MINESWEEPER_NO_GUESS_BOARDS=1000 runs the full check.
"""

import os
import subprocess
import sys
from itertools import islice

import ms_toollib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.engine import no_guess
from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.board import Board
from minesweeper.engine.dealing import DealFailed, deal, random_boards
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.no_guess import Search
from minesweeper.engine.randomness import draws
from minesweeper.engine.rules import BBBV_FLOORS, PRESETS, Difficulty, InvalidSetup, Mode, Size
from tests.support.games.boards import draw, for_toollib, move

BOARDS = int(os.environ.get("MINESWEEPER_NO_GUESS_BOARDS", "20"))
EXPERT = PRESETS[Difficulty.EXPERT]
LIMITS = [(5, 5), (5, 100), (100, 5), (50, 50), (25, 100)]
STARTS = ["corner", "edge", "centre"]


def click_at(start, size):
    return {
        "corner": (0, 0),
        "edge": (size.rows - 1, size.cols // 2),
        "centre": (size.rows // 2, size.cols // 2),
    }[start]


def check_deal(size, seed, click):
    grid = Grid.of(size.rows, size.cols)
    mines = deal(size, Mode.NO_GUESS, seed, *click)
    assert mines.bit_count() == size.mines
    assert not mines & ~grid.everywhere
    assert not mines & grid.spread(grid.at(*click))
    assert bbbv(Board(grid, mines)) >= BBBV_FLOORS.get(size, 1)
    assert ms_toollib.is_solvable(for_toollib(draw(size, mines)), *click), seed


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("difficulty", PRESETS)
def test_preset_boards_need_no_guess(difficulty, start):
    size = PRESETS[difficulty]
    for seed in range(BOARDS):
        check_deal(size, str(seed), click_at(start, size))


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    "size",
    [Size(rows, cols, rows * cols * 24 // 100) for rows, cols in LIMITS] + [Size(20, 30, 130)],
    ids=str,
)
def test_boards_at_the_limits_need_no_guess(size, start):
    for seed in range(max(1, BOARDS // 10)):
        check_deal(size, str(seed), click_at(start, size))


@settings(max_examples=150)
@given(st.data())
def test_any_size_on_offer_deals_wherever_the_first_click_is(data):
    rows = data.draw(st.integers(5, 100))
    cols = data.draw(st.integers(5, min(100, 600 // rows)))
    most = rows * cols * 24 // 100
    size = Size(rows, cols, data.draw(st.just(most) | st.integers(1, most)))
    click = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    check_deal(size, data.draw(st.text(min_size=1, max_size=8)), click)


def test_the_judge_refuses_most_classic_expert_boards():
    boards = [draw(EXPERT, deal(EXPERT, Mode.CLASSIC, str(seed), 8, 15)) for seed in range(20)]
    assert sum(ms_toollib.is_solvable(for_toollib(board), 8, 15) for board in boards) < 10


@pytest.mark.parametrize("seed", "abcde")
def test_a_preset_is_the_first_uniform_board_that_the_solver_clears(seed):
    grid = Grid.of(16, 30)
    click = grid.at(3, 4)
    candidates = random_boards(EXPERT, click, draws(seed, "no_guess/16x30/99/3,4"))
    cleared = (
        mines
        for mines in islice(candidates, 500)
        if Search(grid, click).solve(mines, click, 0)[0] | mines == grid.everywhere
    )
    assert deal(EXPERT, Mode.NO_GUESS, seed, 3, 4) == next(cleared)


def test_repair_does_not_pile_mines_up_at_the_far_end():
    size, grid = Size(5, 100, 105), Grid.of(5, 100)
    far_fifth = grid.cells((row, col) for row in range(5) for col in range(80, 100))
    boards = [deal(size, Mode.NO_GUESS, str(seed), 2, 0) for seed in range(50)]
    share = sum((mines & far_fifth).bit_count() for mines in boards) / (50 * 105)
    assert share == pytest.approx(0.2, abs=0.03)


def test_a_game_is_dealt_by_its_mode_whatever_was_flagged_first():
    game = Game.seeded(EXPERT, "seed", Mode.NO_GUESS)
    game = game.play_all([move("flag 8 16"), move("reveal 8 15")], 0)
    assert game.board.mines == deal(EXPERT, Mode.NO_GUESS, "seed", 8, 15)
    assert game.board.mines != deal(EXPERT, Mode.CLASSIC, "seed", 8, 15)


@pytest.mark.parametrize("size", [EXPERT, Size(5, 100, 105)], ids=str)
def test_a_tighter_bound_fails_the_deal_and_never_gives_another_board(size, monkeypatch):
    expected = deal(size, Mode.NO_GUESS, "seed", 0, 0)
    outcomes = set()
    for work in [0, *(2**power for power in range(10, 25))]:
        monkeypatch.setattr(no_guess, "MAX_WORK", work)
        try:
            outcomes.add(deal(size, Mode.NO_GUESS, "seed", 0, 0))
        except DealFailed:
            outcomes.add("failed")
    assert outcomes == {"failed", expected}


def test_the_first_reveal_fails_when_the_bound_is_reached(monkeypatch):
    monkeypatch.setattr(no_guess, "MAX_WORK", 0)
    with pytest.raises(DealFailed, match="first click"):
        Game.seeded(EXPERT, "seed", Mode.NO_GUESS).play(move("reveal 0 0"), 0)


def test_a_size_that_is_not_on_offer_is_refused_before_any_search():
    with pytest.raises(InvalidSetup, match="24%"):
        deal(Size(9, 9, 60), Mode.NO_GUESS, "seed", 0, 0)


def test_the_solver_is_imported_only_to_deal_a_no_guess_board():
    script = """
import sys
from minesweeper.engine.game import Action, Game, Mode, Move, Size
for mode in Mode.CLASSIC, Mode.NO_GUESS:
    Game.seeded(Size(9, 9, 10), "seed", mode).play(Move(Action.REVEAL, 0, 0), 0)
    print("minesweeper.engine.solver" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["False", "True"]
