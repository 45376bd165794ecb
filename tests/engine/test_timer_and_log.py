from hypothesis import given
from hypothesis import strategies as st

from minesweeper.engine import varint
from minesweeper.engine.grid import Grid
from minesweeper.engine.moves import Action, Move, MoveLog
from minesweeper.engine.timer import Timer
from tests.support.games.boards import game_on, move


def played(*timed_moves):
    game = game_on("*..* .... ....")
    for now, text in timed_moves:
        game = game.play(move(text), now)
    return game


def times(game):
    return [logged.t_ms for logged in game.moves]


def test_the_clock_waits_for_a_reveal_of_an_unflagged_cell():
    game = played((100, "flag 0 0"), (200, "reveal 0 0"), (300, "chord 1 1"))
    assert game.timer == Timer(None, None)
    assert game.timer.elapsed_ms(9000) == 0


def test_the_clock_runs_from_the_first_reveal():
    game = played((100, "flag 0 0"), (1000, "reveal 2 0"), (1500, "reveal 0 1"))
    assert game.timer.elapsed_ms(9000) == 8000


def test_a_win_stops_the_clock():
    game = played((1000, "reveal 2 0"), (1500, "reveal 0 1"), (1750, "reveal 0 2"))
    assert game.time_ms == game.timer.elapsed_ms(9000) == 750


def test_a_loss_stops_the_clock_even_at_the_instant_zero():
    game = played((0, "reveal 0 0"), (50, "reveal 2 0"))
    assert game.finished
    assert game.timer == Timer(0, 0)


def test_a_clock_that_runs_backwards_gives_no_negative_time():
    assert played((1000, "reveal 2 0")).timer.elapsed_ms(990) == 0
    assert played((1000, "reveal 2 0"), (990, "reveal 0 0")).timer == Timer(1000, 1000)


def test_the_players_times_are_logged_but_do_not_time_the_game():
    game = played((1000, "reveal 2 0 0"), (9000, "reveal 0 0 640"))
    assert times(game) == [0, 640]
    assert game.log.client_timed
    assert game.time_ms == 8000


def test_a_logged_time_is_never_below_zero_or_the_one_before():
    assert times(played((0, "reveal 2 0 -5"), (0, "flag 0 0 70"), (0, "flag 0 3 60"))) == [
        0,
        70,
        70,
    ]


def test_the_elapsed_time_stands_in_for_a_missing_one():
    game = played((1000, "reveal 2 0 0"), (1300, "flag 0 0"), (1400, "flag 0 3 350"))
    assert times(game) == [0, 300, 350]
    assert not game.log.client_timed


def test_wasted_moves_are_logged():
    game = played((0, "reveal 2 0"), (0, "reveal 2 0"), (0, "unflag 0 0"))
    assert game.log.length == len(game.moves) == 3


@given(st.integers(2, 100), st.integers(2, 100), st.data())
def test_the_log_gives_back_what_it_was_given(rows, cols, data):
    places = st.integers(0, rows - 1), st.integers(0, cols - 1)
    any_move = st.builds(Move, st.sampled_from(Action), *places, st.integers(0, 2**53))
    moves = sorted(data.draw(st.lists(any_move)), key=lambda made: made.t_ms)
    grid, log = Grid.of(rows, cols), MoveLog()
    for made in moves:
        log = log.add(grid, made, 0)
    assert log.moves(grid) == moves


def test_an_expert_move_within_a_second_of_the_last_takes_three_bytes():
    assert len(MoveLog().add(Grid.of(16, 30), Move(Action.CHORD, 15, 29, 1000), 0).packed) == 3


def test_the_packed_form_that_stored_games_hold_stays_the_same():
    game = played((0, "reveal 2 0 0"), (0, "flag 0 3 1"), (0, "unflag 0 3 3"), (0, "chord 1 1 13"))
    # ((gap * 12 cells) + cell) * 4 + action: 32, 61, 110 and 503.
    assert game.log.packed == bytes([32, 61, 110, 0x80 | 503 % 128, 503 // 128])


def test_a_varint_takes_a_byte_for_each_seven_bits():
    numbers = [0, 127, 128, 16383, 16384, 2**70]
    encoded = [varint.encode(number) for number in numbers]
    assert [len(data) for data in encoded] == [1, 1, 2, 2, 3, 11]
    assert list(varint.decode_all(b"".join(encoded))) == numbers
