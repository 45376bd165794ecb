"""Games for the tests and the benchmark of analysis."""

import random
from collections.abc import Iterator
from typing import Any

from minesweeper.engine.analysis.hints import Hint, hint
from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.positions import steps_of
from minesweeper.engine.rules import Size, move_limit


def recorded_game(replay: dict[str, Any]) -> Game:
    moves = [Move(Action(move["action"]), move["row"], move["col"]) for move in replay["moves"]]
    grid, mines = Grid.of(replay["rows"], replay["cols"]), replay["mine_cells"]
    size = Size(grid.rows, grid.cols, len(mines))
    return Game.with_mines(size, grid.cells(mines)).play_all(moves, 0)


def positions_of(game: Game) -> list[Board]:
    """The board before each move that opens something, but for the first."""
    return [s.before.board for s in steps_of(game) if s.opened and not s.is_first_reveal]


def as_toollib_sees(board: Board) -> list[list[int]]:
    return [[10 if cell in "#F" else int(cell) for cell in row] for row in board.rows_as_text()]


def lucky_win(size: Size, seed: int) -> Game:
    """Opens a random cell of the frontier that happens to be safe, until the board is clear."""
    chance = random.Random(seed)
    game = reveal(Game.seeded(size, str(seed)), size.rows // 2, size.cols // 2)
    while not game.finished:
        grid, mines, opened, *_ = game.board
        safe = grid.everywhere ^ mines ^ opened
        game = reveal(game, *chance.choice(grid.positions(safe & grid.spread(opened) or safe)))
    return game


def follow_hints(game: Game) -> Iterator[tuple[Game, Hint]]:
    """Yields each position with its hint, and opens that cell, until the game ends."""
    while not game.finished:
        given = hint(game)
        yield game, given
        game = reveal(game, given.row, given.col)


def scattered_game(side: int = 100, percent: int = 20, seed: int = 1) -> Game:
    """As many moves as a game may hold: every safe cell in random order, and flags in between."""
    size = Size(side, side, side * side * percent // 100)
    game = reveal(Game.seeded(size, str(seed)), 0, 0)
    grid, mines, opened, *_ = game.board
    safe = grid.positions(grid.everywhere ^ mines ^ opened)
    random.Random(seed).shuffle(safe)
    mine = grid.positions(mines)[0]
    for index in range(move_limit(size) - 1 - len(safe)):
        game = game.play(Move(Action.UNFLAG if index % 2 else Action.FLAG, *mine), 0)
    return game.play_all([Move(Action.REVEAL, *cell) for cell in safe], 0)


def lattice_game(side: int, seed: int = 1) -> Game:
    """Open numbers on every other row and column. They settle nothing, and link all hidden cells
    into one component as wide as the board."""
    chance = random.Random(seed)
    numbers = [(row, col) for row in range(1, side - 1, 2) for col in range(1, side - 1, 2)]
    rows = [
        ["*" if (row + col) % 2 and chance.random() < 0.5 else "." for col in range(side)]
        for row in range(side)
    ]
    for row, col in numbers:
        rows[row - 1][col - 1] = "*" if (row + col) % 4 else "."
    game = Game.from_layout(["".join(row) for row in rows])
    return game.play_all([Move(Action.REVEAL, *cell) for cell in numbers], 0)


def lose(game: Game) -> Game:
    return reveal(game, *game.board.grid.positions(game.board.mines)[-1])


def reveal(game: Game, row: int, col: int) -> Game:
    return game.play(Move(Action.REVEAL, row, col), 0)
