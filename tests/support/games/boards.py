"""Boards drawn in ASCII, for tests of the engine."""

from hypothesis import strategies as st

from benchmarks.plain_engine import PlainGame
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.moves import Action, Move


def game_on(picture, *moves, now=0):
    """The game on rows of `*` and `.` parted by white space, after moves such as "flag 0 2"."""
    return Game.from_layout(picture.split()).play_all(map(move, moves), now)


def move(text):
    action, *numbers = text.split()
    return Move(Action(action), *map(int, numbers))


def draw(size, mines):
    """A set of mines as a layout."""
    grid = Grid.of(size.rows, size.cols)
    return [
        "".join("*" if mines & grid.at(row, col) else "." for col in range(grid.cols))
        for row in range(grid.rows)
    ]


def for_toollib(layout):
    return PlainGame.from_layout(layout).number_rows()


def random_layout(chance, rows, cols, mines):
    cells = set(chance.sample(range(rows * cols), mines))
    return [
        "".join("*" if row * cols + col in cells else "." for col in range(cols))
        for row in range(rows)
    ]


@st.composite
def layouts(draw_from, sides):
    """Mostly as sparse as boards that people play, but up to one safe cell."""
    rows, cols = draw_from(sides), draw_from(sides)
    most = draw_from(st.sampled_from([10, 20, 25, 100])) * (rows * cols - 1) // 100
    mines = draw_from(st.integers(1, max(1, most)))
    return random_layout(draw_from(st.randoms(use_true_random=True)), rows, cols, mines)
