import ms_toollib
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.engine.bbbv import bbbv, bbbv_solved, reaches_bbbv
from minesweeper.engine.game import Game, Status
from minesweeper.engine.moves import Action, Move
from tests.support.games.boards import for_toollib, game_on, layouts
from tests.support.games.human_games import human_games, layout_of


def test_an_opening_and_its_border_count_once():
    assert bbbv(game_on("....* ..... .....").board) == 1


def test_each_number_away_from_an_opening_counts():
    assert bbbv(game_on("*..* .... ....").board) == 3
    assert bbbv(game_on("... .*. ...").board) == 8


def test_openings_that_share_only_numbers_count_apart():
    assert bbbv(game_on("..*.. ..... ..... ..*..").board) == 2 + 2


def test_zeros_that_touch_at_a_corner_are_one_opening():
    assert bbbv(game_on("...* .... .... *...").board) == 1


def test_an_opening_is_solved_only_when_all_its_zeros_are_open():
    moves = ["flag 1 1", "reveal 2 0", "unflag 1 1", "reveal 1 1"]
    assert bbbv_solved(game_on("....* ..... .....", *moves[:3]).board) == 0
    assert bbbv_solved(game_on("....* ..... .....", *moves).board) == 1


def test_a_number_on_the_border_of_an_opening_solves_nothing():
    assert bbbv_solved(game_on("*..* .... ....", "reveal 1 1").board) == 0
    assert bbbv_solved(game_on("*..* .... ....", "reveal 0 1").board) == 1


@settings(max_examples=300)
@given(layouts(st.integers(2, 40)))
def test_3bv_agrees_with_ms_toollib(layout):
    board = Game.from_layout(layout).board
    expected = ms_toollib.cal_bbbv(for_toollib(layout))
    assert bbbv(board) == expected
    assert reaches_bbbv(board, expected)
    assert not reaches_bbbv(board, expected + 1)


@given(layouts(st.integers(4, 16)), st.randoms(use_true_random=True))
def test_solved_3bv_agrees_with_ms_toollib_after_each_click(layout, chance):
    game, theirs = Game.from_layout(layout), ms_toollib.MinesweeperBoard(for_toollib(layout))
    grid = game.board.grid
    safe = grid.positions(grid.everywhere ^ game.board.mines)
    for place in chance.sample(safe, len(safe)):
        game = game.play(Move(Action.REVEAL, *place), 0)
        theirs.step("lc", place)
        theirs.step("lr", place)
        assert bbbv_solved(game.board) == theirs.bbbv_solved
        if game.finished:
            break
    assert bbbv_solved(game.board) == bbbv(game.board)


def test_games_won_by_people_end_on_their_recorded_board_and_3bv():
    for replay in human_games():
        moves = [Move(Action(move["action"]), move["row"], move["col"]) for move in replay["moves"]]
        game = Game.from_layout(layout_of(replay)).play_all(moves, 0)
        assert game.status is Status.WON
        assert game.board.rows_as_text() == replay["expected"]["board"]
        assert bbbv(game.board) == bbbv_solved(game.board) == replay["expected"]["bbbv"]
