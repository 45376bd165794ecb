"""The sizes and layouts on offer, and what is said of the others."""

import pytest

from minesweeper.engine.game import Game
from minesweeper.engine.rules import PRESETS, InvalidSetup, Mode, Size, move_limit
from minesweeper.engine.setup import Setup


def test_the_presets_have_their_usual_sizes():
    assert PRESETS == {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}


@pytest.mark.parametrize("size", [(2, 2, 1), (2, 2, 3), (2, 100, 1), (100, 100, 9999)])
def test_a_size_at_the_limits_starts_hidden(size):
    rows, cols, _ = size
    assert Game.seeded(Size(*size), "seed").board.rows_as_text() == ["#" * cols] * rows


@pytest.mark.parametrize(
    ("size", "mode", "field", "says"),
    [
        ((1, 9, 1), Mode.CLASSIC, "rows", "from 2 to 100"),
        ((101, 9, 1), Mode.CLASSIC, "rows", "from 2 to 100"),
        ((9, 1, 1), Mode.CLASSIC, "cols", "from 2 to 100"),
        ((9, 101, 1), Mode.CLASSIC, "cols", "from 2 to 100"),
        ((9, 9, 0), Mode.CLASSIC, "mines", "from 1 to 80"),
        ((9, 9, 81), Mode.CLASSIC, "mines", "from 1 to 80"),
        ((4, 9, 1), Mode.NO_GUESS, "rows", "from 5 to 100"),
        ((9, 4, 1), Mode.NO_GUESS, "cols", "from 5 to 100"),
        ((1, 9, 1), Mode.NO_GUESS, "rows", "from 5 to 100"),
        ((41, 61, 1), Mode.NO_GUESS, "mode", "at most 2500 cells, not 2501"),
        ((5, 5, 7), Mode.NO_GUESS, "mines", "from 1 to 6 "),
        ((5, 5, 0), Mode.NO_GUESS, "mines", "from 1 to 6 "),
        ((5, 5, 25), Mode.NO_GUESS, "mines", "from 1 to 6 "),
        ((50, 50, 601), "no_guess", "mines", "from 1 to 600 "),
    ],
)
def test_a_size_beyond_the_limits_is_told_the_range_that_its_mode_takes(size, mode, field, says):
    with pytest.raises(InvalidSetup, match=says) as refusal:
        Game.seeded(Size(*size), "seed", mode)
    assert refusal.value.field == field


@pytest.mark.parametrize("seed", ["", "x" * 65, "\ud800"], ids=["empty", "long", "not Unicode"])
def test_a_seed_that_could_not_be_stored_is_refused(seed):
    with pytest.raises(InvalidSetup) as refusal:
        Game.seeded(Size(9, 9, 10), seed)
    assert refusal.value.field == "seed"


def test_a_seed_is_measured_in_characters():
    assert Game.seeded(Size(9, 9, 10), "🚩" * 64).setup.seed == "🚩" * 64


def test_an_unknown_mode_is_never_dealt_as_classic():
    with pytest.raises(ValueError, match="noguess"):
        Game.seeded(Size(9, 9, 10), "seed", "noguess")


def test_a_layout_puts_mines_exactly_where_it_draws_them():
    game = Game.from_layout(["*..", "..*"])
    assert game.setup == Setup(Size(2, 3, 2), Mode.CLASSIC, seed=None)
    assert game.board.grid.positions(game.board.mines) == [(0, 0), (1, 2)]


@pytest.mark.parametrize(
    ("layout", "says"),
    [
        ([], "2 to 100 rows, not 0"),
        (["*."], "2 to 100 rows, not 1"),
        (["*."] * 101, "2 to 100 rows, not 101"),
        (["*", "."], "2 to 100 cells, not 1"),
        (["*" + "." * 100] * 2, "2 to 100 cells, not 101"),
        (["*..", ".."], "row 1 has 2, not 3"),
        (["*..", ".x."], "row 1 has 'x'"),
        (["*1.", "..."], "row 0 has '1'"),
        (["*. ", "..."], "row 0 has ' '"),
        (["..", ".."], "from 1 to 3 mines"),
        (["**", "**"], "from 1 to 3 mines"),
    ],
)
def test_a_bad_layout_is_told_its_fault(layout, says):
    with pytest.raises(InvalidSetup, match=says) as refusal:
        Game.from_layout(layout)
    assert refusal.value.field == "layout"


def test_a_game_holds_5000_moves_or_three_for_each_cell():
    assert move_limit(Size(16, 30, 99)) == 5000
    assert move_limit(Size(100, 100, 1)) == 30000
