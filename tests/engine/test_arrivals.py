from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from minesweeper.engine.arrivals import TICK_MS, Arrivals
from tests.support.games.boards import game_on, move

BOARD = "*..* .... ...."


def test_arrivals_are_by_the_games_clock_whatever_t_ms_says():
    game = game_on(BOARD, "flag 0 0 7", now=500).play(move("reveal 2 0 9000"), 1000)
    game = game.play(move("flag 0 3 0"), 1301)
    assert game.arrivals == [0, 0, 320]
    game = game.play_all([move("reveal 0 1"), move("reveal 0 2")], 2507)
    assert game.arrivals == [0, 0, 320, 1507, 1507]


@given(st.lists(st.integers(0, 10**9), min_size=1))
def test_the_error_stays_under_a_tick_and_the_last_arrival_is_exact(gaps):
    *times, last = accumulate(gaps)
    game = game_on(BOARD, "reveal 2 0")
    for now in times:
        game = game.play(move("flag 0 3"), now)
    game = game.play(move("reveal 0 0"), last)
    errors = [kept - true for kept, true in zip(game.arrivals, [0, *times, last], strict=True)]
    assert all(0 <= error < TICK_MS for error in errors)
    assert (errors[0], errors[-1]) == (0, 0)


def test_the_packed_form_that_stored_games_hold_stays_the_same():
    arrivals = Arrivals().add(0).add(21).add(2580).add(5140).add(100)
    assert arrivals == Arrivals(bytes([0, 2, 127, 0x80, 1, 0]), 257)
