from collections import Counter
from itertools import combinations, islice
from math import comb, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.engine.bbbv import bbbv
from minesweeper.engine.board import Board
from minesweeper.engine.dealing import deal
from minesweeper.engine.game import Game, Status
from minesweeper.engine.grid import Grid
from minesweeper.engine.randomness import draws, pick, pick_one
from minesweeper.engine.rules import BBBV_FLOORS, PRESETS, Difficulty, Mode, Size
from tests.support.games.boards import move

BEGINNER = PRESETS[Difficulty.BEGINNER]


def classic(size, seed, row, col):
    return deal(size, Mode.CLASSIC, str(seed), row, col)


def assert_even(counts, outcomes):
    """Pearson's chi-squared test, at four standard deviations."""
    assert len(counts) == outcomes
    expected = counts.total() / outcomes
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert statistic < outcomes - 1 + 4 * sqrt(2 * (outcomes - 1))


@given(st.integers(2, 100), st.integers(2, 100), st.text(min_size=1), st.data())
def test_the_first_click_is_safe_and_opens_an_area_where_there_is_room(rows, cols, seed, data):
    grid = Grid.of(rows, cols)
    size = Size(rows, cols, data.draw(st.integers(1, grid.size - 1)))
    click = data.draw(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    mines = classic(size, seed, *click)
    block = grid.spread(grid.at(*click))
    assert mines.bit_count() == size.mines
    assert not mines & ~(grid.everywhere ^ grid.at(*click))
    assert bool(mines & block) == (size.mines > grid.size - block.bit_count())


def test_a_board_with_exactly_enough_room_keeps_the_neighbours_clear():
    game = Game.seeded(Size(4, 4, 7), "seed").play(move("reveal 1 1"), 0)
    assert game.board.rows_as_text() == ["002#", "003#", "235#", "####"]


def test_the_fullest_board_is_won_by_its_first_click():
    assert Game.seeded(Size(100, 100, 9999), "s").play(move("reveal 7 7"), 0).status is Status.WON


@pytest.mark.parametrize(
    ("size", "click", "room"),
    [(Size(3, 4, 3), (0, 0), 8), (Size(3, 4, 6), (2, 3), 8), (Size(3, 3, 2), (1, 1), 8)],
    ids=["sparse", "dense", "no room round the click"],
)
def test_every_arrangement_of_mines_is_as_likely(size, click, room):
    counts = Counter(classic(size, seed, *click) for seed in range(6000))
    assert_even(counts, comb(room, size.mines))


@pytest.mark.parametrize(("size", "deals"), [(Size(16, 30, 99), 4000), (Size(100, 100, 900), 200)])
def test_every_cell_of_a_large_board_is_as_likely_to_be_a_mine(size, deals):
    grid = Grid.of(size.rows, size.cols)
    counts = Counter()
    for seed in range(deals):
        counts.update(grid.positions(classic(size, seed, 5, 5)))
    assert_even(counts, grid.size - 9)


def test_the_test_of_evenness_notices_a_small_bias():
    counts = Counter(dict.fromkeys(combinations(range(8), 3), 107))
    counts.update(dict.fromkeys(combinations(range(7), 3), 40))
    with pytest.raises(AssertionError):
        assert_even(counts, 56)


def test_picking_one_cell_favours_none():
    grid, chance = Grid.of(3, 4), draws("seed", "test")
    among = grid.cells([(0, 0), (0, 3), (1, 0), (2, 2), (2, 3)])
    counts = Counter(pick_one(grid, among, chance) for _ in range(3000))
    assert sum(counts) == among
    assert_even(counts, 5)


def test_picking_more_cells_than_there_are_is_refused():
    with pytest.raises(ValueError, match="5 of 4"):
        pick(Grid.of(2, 2), Grid.of(2, 2).everywhere, 5, draws("seed", "test"))


def test_the_floors_are_5_30_and_100():
    assert [BBBV_FLOORS[size] for size in PRESETS.values()] == [5, 30, 100]


def test_only_a_board_below_its_floor_is_dealt_again(monkeypatch):
    grid, seeds = Grid.of(9, 9), range(3000)
    dealt = [classic(BEGINNER, seed, 4, 4) for seed in seeds]
    monkeypatch.delitem(BBBV_FLOORS, BEGINNER)
    first_tries = [classic(BEGINNER, seed, 4, 4) for seed in seeds]
    too_easy = [bbbv(Board(grid, mines)) < 5 for mines in first_tries]
    assert any(too_easy)
    assert [mines != first for mines, first in zip(dealt, first_tries, strict=True)] == too_easy
    assert min(bbbv(Board(grid, mines)) for mines in dealt) == 5


def test_mines_are_laid_by_the_first_reveal_of_an_unflagged_cell_and_only_then():
    waiting = map(move, ["flag 0 0", "reveal 0 0", "chord 4 4", "unflag 1 1"])
    game = Game.seeded(BEGINNER, "seed").play_all(waiting, 0)
    assert game.board.mines == 0
    assert game.status is Status.PLAYING
    game = game.play_all(map(move, ["reveal 4 4", "reveal 8 8"]), 0)
    assert game.board.mines == classic(BEGINNER, "seed", 4, 4)
    assert game.board.cell(0, 0).flagged


def test_another_seed_or_purpose_draws_other_numbers():
    streams = [draws("a", "x"), draws("b", "x"), draws("a", "y")]
    assert len({tuple(islice(stream, 8)) for stream in streams}) == 3


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("dealer", [0, 2])
def test_an_unknown_dealer_is_named(mode, dealer):
    with pytest.raises(ValueError, match=f"dealer {dealer} is unknown"):
        deal(BEGINNER, mode, "seed", 0, 0, dealer)
