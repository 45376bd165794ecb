import random
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.plain_engine import PlainGame, neighbour_table
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.no_guess import Search, has_coin_toss
from minesweeper.engine.solver import Solver, to_cells, to_digits
from tests.support.games.boards import layouts, random_layout


def deduce(*view):
    """Marks what one step finds in a drawn view: `s` for safe, `*` for a mine."""
    grid = Grid.of(len(view), len(view[0]))
    symbols = {(r, c): symbol for r, line in enumerate(view) for c, symbol in enumerate(line)}
    digit = {place: to_digits(grid.at(*place)) for place in symbols}
    opened = [place for place in symbols if symbols[place].isdigit()]
    safe, mines = Solver.of(grid).deduce(
        sum(int(symbols[place]) * digit[place] for place in opened),
        sum(digit[place] for place in opened),
        sum(digit[place] for place in symbols if symbols[place] == "F"),
    )
    symbols |= dict.fromkeys(grid.positions(to_cells(safe)), "s")
    symbols |= dict.fromkeys(grid.positions(to_cells(mines)), "*")
    return ["".join(symbols[row, col] for col in range(grid.cols)) for row in range(grid.rows)]


def test_a_number_with_just_enough_hidden_neighbours_marks_them_as_mines():
    assert deduce("#1", "11") == ["*1", "11"]


def test_a_number_with_all_its_flags_frees_its_other_neighbours():
    assert deduce("F##", "1##") == ["Fs#", "1s#"]


def test_two_ones_by_a_wall_free_the_third_cell():
    assert deduce("####", "11##") == ["##s#", "11s#"]


def test_a_one_beside_a_four_settles_both_far_sides():
    assert deduce("####", "#14#", "####") == ["s##*", "s14*", "s##*"]


@pytest.mark.parametrize(
    "other",
    [
        (row, col)
        for row in range(1, 6)
        for col in range(1, 6)
        if 0 < abs(row - 3) + abs(col - 3) < 4
    ],
)
def test_two_numbers_are_compared_wherever_they_share_two_cells_or_more(other):
    grid = Grid.of(7, 7)
    high, low = grid.at(3, 3), grid.at(*other)
    mines, safe = grid.spread(high) & ~grid.spread(low), grid.spread(low) & ~grid.spread(high)
    mines, safe = mines & ~high, safe & ~low
    # One more mine lies among the cells that they share.
    numbers = (mines.bit_count() + 1) * to_digits(high) + to_digits(low)
    found = Solver.of(grid).deduce(numbers, to_digits(high | low), 0)
    assert found == (to_digits(safe), to_digits(mines))


def test_two_cells_that_no_number_tells_apart_stay_unknown():
    assert deduce("##", "11") == ["##", "11"]


def test_cells_behind_a_wall_of_mines_stay_unknown_since_the_total_is_not_used():
    assert deduce("2F#", "2F#") == ["2F#", "2F#"]


def some_open_cells(layout, chance):
    """The board with an arbitrary part of its safe cells open, and at least one."""
    board = Game.from_layout(layout).board
    safe = board.grid.positions(board.grid.everywhere ^ board.mines)
    share = chance.choice([0, 0.1, 0.3, 0.6])
    return board._replace(opened=board.grid.cells(chance.sample(safe, 1 + int(len(safe) * share))))


@settings(max_examples=500)
@given(layouts(st.integers(2, 20)), st.randoms(use_true_random=True))
def test_the_solver_never_opens_a_mine_or_flags_a_safe_cell(layout, chance):
    grid, mines, opened, *_ = some_open_cells(layout, chance)
    opened, flags = Search(grid, opened).solve(mines, opened, 0)
    assert not opened & ~(grid.everywhere ^ mines)
    assert not flags & ~mines


def solve_with_sets(layout, opened):
    """The same two rules, one number or pair at a time."""
    numbers = PlainGame.from_layout(layout).numbers()
    around = [set(cells) for cells in neighbour_table(len(layout), len(layout[0]))]
    flags, known = set(), None
    while known != (known := len(opened) + len(flags)):
        clues = [
            (unknown, numbers[cell] - len(around[cell] & flags))
            for cell in opened
            if (unknown := around[cell] - opened - flags)
        ]
        # Paired with an empty clue, a number stands alone.
        for (own, lacks), (other, other_lacks) in permutations([*clues, (set(), 0)], 2):
            if lacks - other_lacks == len(own - other):
                flags |= own - other
                opened |= other - own
    return opened, flags


@settings(max_examples=200)
@given(layouts(st.integers(2, 10)), st.randoms(use_true_random=True))
def test_the_solver_finds_exactly_what_a_plain_one_finds(layout, chance):
    grid, mines, opened, *_ = some_open_cells(layout, chance)

    def as_set(cells):
        return {row * grid.cols + col for row, col in grid.positions(cells)}

    found = Search(grid, opened).solve(mines, opened, 0)
    assert tuple(map(as_set, found)) == solve_with_sets(layout, as_set(opened))


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("*.*. ..*. ....", True),
        ("*.*. .... ....", False),
        ("*... .... **.. ....", True),
        ("*... .... *... ....", False),
        (".*.. *... ..*. ....", True),
        (".*.. *... .... ....", False),
    ],
)
def test_a_coin_toss_is_seen_only_where_no_safe_cell_can_settle_it(picture, expected):
    board = Game.from_layout(picture.split()).board
    assert has_coin_toss(board.grid, board.mines) is expected


def test_the_shortcut_for_coin_tosses_rejects_no_board_that_the_solver_clears():
    chance = random.Random(1)
    rejected = 0
    for _ in range(3000):
        layout = random_layout(chance, chance.randint(5, 8), chance.randint(5, 8), 7)
        board = Game.from_layout(layout).board
        if has_coin_toss(board.grid, board.mines):
            rejected += 1
            # Even with every opening given away.
            opened, _ = Search(board.grid, 0).solve(board.mines, board.zeros, 0)
            assert not board._replace(opened=opened).cleared, layout
    assert rejected > 300
