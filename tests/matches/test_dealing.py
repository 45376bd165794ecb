import pytest

from minesweeper.engine.match import opening_game
from minesweeper.engine.randomness import commitment
from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.service.matches.seats import deal_from
from tests.support.api.matches import act, begin, column, duel


@pytest.mark.parametrize("start", [begin, duel])
def test_a_board_whose_centre_opens_most_of_it_is_not_dealt(site, ada, bob, start):
    seeds = (f"open-{number}" for number in range(1000))
    seed = next(it for it in seeds if 60 <= opened(opening_game(Difficulty.BEGINNER, it)) < 71)
    match = act(ada, start(site, ada, bob, seed=seed), "leave")
    dealt = match["result"]["seed"]
    assert column(match, "opened") == [opened(opening_game(Difficulty.BEGINNER, dealt))] * 2
    assert column(match, "opened")[0] <= 35
    assert match["commitment"] == commitment(dealt)


@pytest.mark.parametrize("difficulty", [Difficulty.BEGINNER, Difficulty.INTERMEDIATE])
def test_half_of_the_safe_cells_are_always_left_to_play(difficulty):
    rows, cols, mines = PRESETS[difficulty]
    most = max(opened(deal_from(difficulty, str(number))) for number in range(100))
    assert 0.45 < most / (rows * cols - mines) <= 0.5


def opened(game):
    return game.board.opened.bit_count()
