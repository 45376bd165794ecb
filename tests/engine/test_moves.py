"""What each move does, on boards small enough to check by eye."""

import pytest

from minesweeper.engine.board import Cell
from minesweeper.engine.game import Status
from tests.support.games.boards import game_on, move

TWO_CORNERS = """
    *..*
    ....
    ....
"""
ONE_CORNER = """
    ....*
    .....
    .....
"""


def expect(game, status, picture, exploded=()):
    assert game.board.rows_as_text() == picture.split()
    assert game.status is status
    assert game.board.grid.positions(game.board.exploded) == list(exploded)


def test_a_number_opens_alone():
    expect(game_on(TWO_CORNERS, "reveal 1 1"), Status.PLAYING, "#### #1## ####")


def test_a_mine_loses_and_stays_hidden():
    expect(game_on(TWO_CORNERS, "reveal 0 3"), Status.LOST, "#### #### ####", [(0, 3)])


def test_one_click_wins_when_its_opening_covers_the_board():
    expect(game_on(ONE_CORNER, "reveal 2 0"), Status.WON, "0001# 00011 00000")


def test_the_last_safe_cell_wins_with_no_flag_placed():
    game = game_on(TWO_CORNERS, "reveal 2 0", "reveal 0 1", "reveal 0 2")
    expect(game, Status.WON, "#11# 1111 0000")


def test_flags_on_all_the_mines_leave_the_game_going():
    game = game_on(TWO_CORNERS, "reveal 2 0", "flag 0 0", "flag 0 3")
    expect(game, Status.PLAYING, "F##F 1111 0000")


def test_rows_and_columns_are_not_confused_on_a_tall_board():
    game = game_on("... ... ... ... ..*", "reveal 0 0")
    expect(game, Status.WON, "000 000 000 011 01#")


def test_an_opening_at_the_right_edge_does_not_reach_the_left():
    game = game_on("..*.. ..*.. ..*..", "reveal 1 4")
    expect(game, Status.PLAYING, "###20 ###30 ###20")


def test_an_opening_passes_between_diagonal_zeros():
    game = game_on("....* ..... ..... ..... *....", "flag 1 2", "flag 2 1", "reveal 0 0")
    expect(game, Status.PLAYING, "0001# 00F11 0F000 11000 #1000")


def test_a_cell_among_eight_mines_shows_eight():
    expect(game_on("*** *.* ***", "reveal 1 1"), Status.WON, "### #8# ###")


def test_the_first_reveal_keeps_an_earlier_flag():
    expect(game_on(TWO_CORNERS, "flag 0 0", "reveal 2 3"), Status.PLAYING, "F### 1111 0000")


def test_revealing_a_flagged_mine_is_harmless():
    game = game_on(TWO_CORNERS, "reveal 2 0", "flag 0 0", "reveal 0 0")
    expect(game, Status.PLAYING, "F### 1111 0000")


def test_an_opening_spares_a_flagged_cell_in_its_midst():
    expect(game_on(ONE_CORNER, "flag 1 1", "reveal 2 0"), Status.PLAYING, "0001# 0F011 00000")


def test_a_line_of_flags_holds_an_opening_back():
    game = game_on(ONE_CORNER, "flag 0 1", "flag 1 1", "flag 2 1", "reveal 2 0")
    expect(game, Status.PLAYING, "0F### 0F### 0F###")


def test_a_spared_cell_wins_once_unflagged_and_revealed():
    game = game_on(ONE_CORNER, "flag 1 1", "reveal 2 0", "unflag 1 1", "reveal 1 1")
    expect(game, Status.WON, "0001# 00011 00000")


def test_revealing_an_open_zero_does_not_open_a_spared_cell():
    game = game_on(ONE_CORNER, "flag 1 1", "reveal 2 0", "unflag 1 1", "reveal 2 0")
    expect(game, Status.PLAYING, "0001# 0#011 00000")


def test_chording_a_zero_opens_a_spared_cell():
    game = game_on(ONE_CORNER, "flag 1 1", "reveal 2 0", "unflag 1 1", "chord 0 0")
    expect(game, Status.WON, "0001# 00011 00000")


def test_flagging_twice_keeps_the_flag():
    expect(game_on(TWO_CORNERS, "flag 1 1", "flag 1 1"), Status.PLAYING, "#### #F## ####")


def test_an_open_cell_takes_no_flag():
    game = game_on(TWO_CORNERS, "reveal 1 1", "flag 1 1")
    expect(game, Status.PLAYING, "#### #1## ####")
    assert not game.board.flags


def test_flags_may_outnumber_mines():
    expect(game_on("*. ..", "flag 0 1", "flag 1 0", "flag 1 1"), Status.PLAYING, "#F FF")


def test_a_chord_with_the_right_flag_opens_the_other_neighbours():
    game = game_on(TWO_CORNERS, "reveal 2 0", "flag 0 0", "chord 1 1")
    expect(game, Status.WON, "F11# 1111 0000")


def test_a_chord_that_trusts_a_misplaced_flag_opens_what_is_safe_and_loses():
    game = game_on(TWO_CORNERS, "reveal 2 0", "flag 0 2", "chord 1 1")
    expect(game, Status.LOST, "#1F# 1111 0000", [(0, 0)])


def test_one_chord_can_hit_two_mines():
    game = game_on("*.* ... ...", "reveal 1 1", "flag 2 0", "flag 2 2", "chord 1 1")
    expect(game, Status.LOST, "#2# 121 F0F", [(0, 0), (0, 2)])


def test_a_chord_short_of_flags_changes_no_cell():
    expect(game_on(TWO_CORNERS, "reveal 2 0", "chord 1 0"), Status.PLAYING, "#### 1111 0000")


def test_a_chord_with_a_flag_to_spare_changes_no_cell():
    game = game_on(TWO_CORNERS, "reveal 2 0", "flag 0 0", "flag 0 1", "chord 1 1")
    expect(game, Status.PLAYING, "FF## 1111 0000")


def test_a_chord_on_a_hidden_cell_changes_no_cell():
    expect(game_on(TWO_CORNERS, "flag 0 0", "chord 1 1"), Status.PLAYING, "F### #### ####")


@pytest.mark.parametrize("ending", ["reveal 0 4", "reveal 2 0"])
def test_moves_after_the_end_are_dropped(ending):
    assert game_on(ONE_CORNER, ending, "flag 0 4", "reveal 1 1") == game_on(ONE_CORNER, ending)


@pytest.mark.parametrize("place", ["-1 0", "0 -1", "3 0", "0 4"])
def test_a_move_off_the_board_names_the_size(place):
    with pytest.raises(ValueError, match="off the 3 by 4 board"):
        game_on(TWO_CORNERS, f"flag {place}")


def test_an_unknown_action_is_named():
    with pytest.raises(ValueError, match="dig"):
        game_on(TWO_CORNERS).play(move("flag 0 0")._replace(action="dig"), 0)


def test_a_cell_shows_its_number_only_once_it_is_open():
    board = game_on(TWO_CORNERS, "reveal 1 1", "flag 0 0").board
    assert board.cell(1, 1) == Cell(1, 1, flagged=False, number=1)
    assert board.cell(1, 0) == Cell(1, 0, flagged=False, number=None)
    assert board.cell(0, 0) == Cell(0, 0, flagged=True, number=None)
