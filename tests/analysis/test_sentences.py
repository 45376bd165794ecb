import pytest

from minesweeper.engine.analysis.hints import hint
from minesweeper.engine.analysis.moves import analyse
from minesweeper.engine.analysis.sentences import hint_sentence, percent, verdict_sentence
from minesweeper.engine.game import Game
from minesweeper.engine.rules import PRESETS
from tests.support.games.boards import game_on

FIFTY_FIFTY = "*. .. .."
# The row of 1s shows that the corners are mines, and the two cells between them safe.
WALL = "*..* .... ...."


@pytest.mark.parametrize(
    ("layout", "moves", "verdict", "sentence"),
    [
        (WALL, "reveal 2 0,reveal 0 1,reveal 0 2", "won", "Won without a guess."),
        (
            FIFTY_FIFTY,
            "reveal 2 0,reveal 0 1",
            "won",
            "Won with 1 forced guess: the chance of surviving was 50%.",
        ),
        (
            FIFTY_FIFTY,
            "reveal 2 0,reveal 0 0",
            "forced_guess",
            "A forced guess: 50%, and nothing was safer.",
        ),
        (
            FIFTY_FIFTY,
            "reveal 2 0,flag 0 1,chord 1 0",
            "forced_guess",
            "A forced guess: 50%, and nothing was safer.",
        ),
        (
            ".*.. .... ...*",
            "reveal 0 0,reveal 0 1",
            "forced_guess",
            "A forced guess: 33%, but row 1, column 3 was safer, at 13%.",
        ),
        (
            ".*. ... ...",
            "reveal 0 0,reveal 0 1",
            "needless_guess",
            "A needless guess: 33%, while row 1, column 3 was certainly safe.",
        ),
        (
            WALL,
            "reveal 2 0,reveal 0 3",
            "mistake",
            "A mistake: that move was certain to hit a mine, "
            "while row 1, column 3 was certainly safe.",
        ),
        (WALL, "reveal 0 0", "first", "The first click hit a mine: 17%, with no number to go by."),
    ],
)
def test_verdicts(layout, moves, verdict, sentence):
    analysis = analyse(game_on(layout, *moves.split(",")))
    assert (analysis.verdict, verdict_sentence(analysis)) == (verdict, sentence)


@pytest.mark.parametrize(
    ("layout", "first", "sentence"),
    [
        (WALL, "2 0", "Row 1, column 2 is safe: the 2 marked numbers prove it."),
        (
            FIFTY_FIFTY,
            "2 0",
            "No cell is certainly safe; row 1, column 1 has the lowest risk, 50%.",
        ),
        (".*. ... ...", "0 0", "Row 1, column 3 is safe: count the mines that are left."),
    ],
)
def test_hints(layout, first, sentence):
    assert hint_sentence(hint(game_on(layout, f"reveal {first}"))) == sentence


def test_a_hint_prefers_a_cell_without_a_flag_and_else_says_to_take_it_off():
    assert hint(game_on(WALL, "reveal 2 0", "flag 0 1"))[:3] == (0, 2, 0)
    given = hint(game_on(WALL, "reveal 2 0", "flag 0 2", "flag 0 1"))
    assert given[:3] == (0, 1, 0)
    assert hint_sentence(given).endswith("Take your flag off it first.")


def test_before_the_first_click_a_dealt_board_is_safe_and_a_layout_is_not():
    assert hint(Game.seeded(PRESETS["beginner"], "a"))[:4] == (4, 4, 0, ())
    assert hint(game_on(WALL)).risk == 2 / 12


def test_only_certainty_reads_as_0_or_100_percent():
    shown = [percent(chance) for chance in (0, 1e-9, 0.125, 1 - 1e-9, 1)]
    assert shown == ["0%", "under 1%", "13%", "over 99%", "100%"]


def test_an_unfinished_game_is_not_called_won_and_only_it_has_hints():
    analysis = analyse(game_on(WALL, "reveal 2 0"))
    assert verdict_sentence(analysis) == "Stopped short of the end without a guess."
    with pytest.raises(ValueError, match="is finished"):
        hint(game_on(WALL, "reveal 0 0"))
