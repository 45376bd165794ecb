"""The engine and a plain list-and-queue one must agree after every move."""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.plain_engine import PlainGame
from minesweeper.engine.bbbv import bbbv, bbbv_solved
from minesweeper.engine.game import Game
from minesweeper.engine.moves import Action, Move
from tests.support.games.boards import layouts, random_layout


class Both:
    def __init__(self, layout):
        self.game, self.plain = Game.from_layout(layout), PlainGame.from_layout(layout)
        assert bbbv(self.game.board) == self.plain.bbbv()

    def play(self, action, cell):
        row, col = divmod(cell, self.plain.cols)
        self.game = self.game.play(Move(action, row, col), 0)
        hit = self.plain.play(action, row, col)
        board = self.game.board
        assert board.rows_as_text() == self.plain.rows_as_text()
        assert self.game.status == self.plain.status
        assert board.grid.positions(board.exploded) == [divmod(at, self.plain.cols) for at in hit]
        assert bbbv_solved(board) == self.plain.bbbv(solved=True)

    def play_like_a_careless_player(self, chance, moves):
        """Mostly right moves, as random ones would lose before a flag or a chord mattered."""
        for _ in range(moves):
            cell = chance.randrange(len(self.plain.mines))
            if chance.random() < 0.1:
                action = chance.choice(list(Action))
            elif self.plain.opened[cell]:
                action = Action.CHORD
            elif self.plain.mines[cell]:
                action = Action.FLAG
            else:
                action = Action.UNFLAG if self.plain.flags[cell] else Action.REVEAL
            self.play(action, cell)
            if self.game.finished:
                return


@settings(max_examples=300)
@given(layouts(st.integers(2, 6)), st.data())
def test_any_moves_on_small_boards(layout, data):
    both = Both(layout)
    cells = st.integers(0, len(both.plain.mines) - 1)
    for action, cell in data.draw(st.lists(st.tuples(st.sampled_from(Action), cells), min_size=5)):
        both.play(action, cell)
        if both.game.finished:
            break


@settings(max_examples=60)
@given(layouts(st.integers(2, 100)), st.randoms(use_true_random=True))
def test_games_on_boards_up_to_the_largest(layout, chance):
    Both(layout).play_like_a_careless_player(chance, 20)


def test_whole_games_on_every_shape_up_to_16_by_16():
    chance = random.Random(1)
    endings = set()
    for rows, cols in product(range(2, 17), repeat=2):
        both = Both(random_layout(chance, rows, cols, chance.randint(1, rows * cols // 4)))
        both.play_like_a_careless_player(chance, 200)
        endings.add(both.game.status)
    assert endings == {"playing", "won", "lost"}


@pytest.mark.parametrize("tall", [False, True])
def test_every_length_of_side(tall):
    chance = random.Random(2)
    for side in range(2, 101):
        rows, cols = (side, 4) if tall else (4, side)
        both = Both(random_layout(chance, rows, cols, 1 + side // 5))
        both.play_like_a_careless_player(chance, 10)


@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)])
def test_every_first_reveal_on_every_tiny_board(rows, cols):
    for cells in product("*.", repeat=rows * cols):
        if len(set(cells)) == 2:
            layout = ["".join(cells[row * cols :][:cols]) for row in range(rows)]
            for cell in range(rows * cols):
                Both(layout).play(Action.REVEAL, cell)
