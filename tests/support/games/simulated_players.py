"""Simulated players and bots, and the ways in which a client can deliver their moves.

A player is a route (which cell next) and a hand (how long each move takes). Where deduction
runs out they guess right, so that every game is a win.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Cells
from minesweeper.engine.moves import Action, Move
from minesweeper.engine.rules import Size
from minesweeper_app.replays.replay_file import ReplayEntry, read_replays

Position = tuple[int, int]
Route = Callable[[Game, random.Random], Iterator[Move]]
"""Yields the moves that win a game whose first reveal has been made."""
Hand = Callable[[Move, Move, random.Random], float]
"""The milliseconds from one move to the next."""
Choice = Callable[[list[Position], Position, random.Random], list[Position]]
"""Of the cells known to be safe, those to open before looking at the board again."""


def deduce(board: Board, known_mines: Cells) -> tuple[Cells, Cells]:
    """The safe cells and the mines that single numbers give away; failing that, a lucky guess."""
    grid = board.grid
    hidden = grid.everywhere ^ board.opened
    edge = board.opened & grid.spread(hidden & ~known_mines)
    rings = [grid.spread(grid.at(*at)) & hidden for at in grid.positions(edge)]
    for ring in rings:
        if not ring & ~board.mines:
            known_mines |= ring
    safe = 0
    for ring in rings:
        if not ring & board.mines & ~known_mines:
            safe |= ring & ~known_mines
    left = hidden & ~board.mines
    guesses = left & grid.spread(board.opened) or left
    return safe or guesses & -guesses, known_mines


def solving(choose: Choice, *, flags: bool = False, chords: bool = False) -> Route:
    def route(game: Game, rng: random.Random) -> Iterator[Move]:
        board, known_mines, here = game.board, 0, game.moves[-1][1:3]
        grid = board.grid
        while not board.cleared:
            safe, known_mines = deduce(board, known_mines)
            for at in choose(grid.positions(safe), here, rng):
                here, cell = at, grid.at(*at)
                if cell & board.opened:
                    continue
                number = _chordable(board, cell, known_mines) if chords else 0
                if flags or number:
                    unflagged = grid.spread(number or cell) & known_mines & ~board.flags
                    yield from (Move(Action.FLAG, *mine) for mine in grid.positions(unflagged))
                    board = board.flag(unflagged)
                if number:
                    yield Move(Action.CHORD, *grid.positions(number)[0])
                    board = board.chord(number)
                else:
                    yield Move(Action.REVEAL, *at)
                    board = board.reveal(cell)

    return route


def _chordable(board: Board, cell: Cells, known_mines: Cells) -> Cells:
    grid = board.grid
    for at in grid.positions(grid.spread(cell) & board.opened):
        if not grid.spread(grid.at(*at)) & board.mines & ~known_mines:
            return grid.at(*at)
    return 0


def nearest(cells: list[Position], here: Position, rng: random.Random) -> list[Position]:
    return [min(cells, key=lambda cell: math.dist(cell, here) + rng.random())]


def topmost(cells: list[Position], here: Position, rng: random.Random) -> list[Position]:
    return cells[:1]


def in_passes(cells: list[Position], here: Position, rng: random.Random) -> list[Position]:
    return cells


def anywhere(cells: list[Position], here: Position, rng: random.Random) -> list[Position]:
    return [rng.choice(cells)]


def knowing_the_mines(game: Game, rng: random.Random) -> Iterator[Move]:
    """Straight through the board in reading order."""
    board = game.board
    for at in board.grid.positions(board.grid.everywhere ^ board.mines):
        if not board.grid.at(*at) & board.opened:
            yield Move(Action.REVEAL, *at)
            board = board.reveal(board.grid.at(*at))


def stuttering(route: Route) -> Route:
    """A key that is held down repeats its move."""

    def repeated(game: Game, rng: random.Random) -> Iterator[Move]:
        for move in route(game, rng):
            yield from [move] * rng.randint(1, 12)

    return repeated


def _thought(rng: random.Random, median_ms: float) -> float:
    return median_ms * rng.lognormvariate(0, 0.6) * (6 if rng.random() < 0.05 else 1)


def mouse(last: Move, move: Move, rng: random.Random) -> float:
    return _thought(rng, 70) + 70 * math.log2(1 + math.dist(last[1:3], move[1:3]))


def flag_then_chord(last: Move, move: Move, rng: random.Random) -> float:
    together = (last.action, move.action) == (Action.FLAG, Action.CHORD)
    return 0 if together else mouse(last, move, rng)


def keyboard(last: Move, move: Move, rng: random.Random) -> float:
    if last[:3] == move[:3]:
        return 33
    presses = abs(last.row - move.row) + abs(last.col - move.col)
    # Beyond a few cells, the arrow key is held and repeats.
    return _thought(rng, 150) + min(presses * rng.uniform(80, 130), 300 + presses * 33)


def two_thumbs(last: Move, move: Move, rng: random.Random) -> float:
    """The hardest honest case: distance costs nothing."""
    return 120 + _thought(rng, 250)


def between(low_ms: float, high_ms: float) -> Hand:
    return lambda last, move, rng: rng.uniform(low_ms, high_ms)


def long_tailed(last: Move, move: Move, rng: random.Random) -> float:
    return 220 * rng.lognormvariate(0, 0.5)


class Win(NamedTuple):
    """A game before its first move, and the moves that win it, with the true `t_ms`."""

    start: Game
    moves: Sequence[Move]


def recorded_wins(file: bytes) -> list[Win]:
    wins = []
    for entry in read_replays(file):
        if not isinstance(entry, ReplayEntry):
            raise entry
        size, mines, moves = entry.replay[:3]
        wins.append(Win(Game.with_mines(size, mines), moves))
    return wins


class Player(NamedTuple):
    route: Route
    hand: Hand

    def win(self, size: Size, seed: int) -> Win:
        return self.win_from(Game.seeded(size, f"simulated-{seed}"), seed)

    def win_from(self, start: Game, seed: int = 0) -> Win:
        rng, size = random.Random(seed), start.setup.size
        first = Move(Action.REVEAL, rng.randrange(size.rows), rng.randrange(size.cols), 0)
        return Win(start, [first, *self.moves_after(start.play(first, 0), rng)])

    def moves_after(self, opened: Game, rng: random.Random) -> list[Move]:
        """Those that win a game whose first reveal has been made."""
        moves, now = opened.moves, 0.0
        for move in self.route(opened, rng):
            now += self.hand(moves[-1], move, rng)
            moves.append(move._replace(t_ms=round(now)))
        return moves[1:]


HONEST = {
    "mouse": Player(solving(nearest), mouse),
    "mouse, flag and chord at once": Player(solving(nearest, chords=True), flag_then_chord),
    "keyboard": Player(solving(nearest, flags=True), keyboard),
    "keyboard, row by row": Player(solving(in_passes), keyboard),
    "keyboard, keys held down": Player(stuttering(solving(nearest, chords=True)), keyboard),
    "touch, two thumbs": Player(solving(nearest, flags=True), two_thumbs),
}
BOTS = {
    "instant": Player(solving(in_passes), between(0, 20)),
    "instant, chording": Player(solving(nearest, chords=True), between(0, 20)),
    "fixed pace": Player(solving(in_passes, flags=True), between(250, 250)),
    "fixed pace, 10% wobble": Player(solving(nearest), between(180, 220)),
    "jittered scan, knows the mines": Player(knowing_the_mines, between(100, 500)),
    "jittered scan, in passes": Player(solving(in_passes), between(100, 500)),
    "jittered scan, topmost first": Player(solving(topmost), between(100, 500)),
    "jittered scan, long-tailed": Player(solving(in_passes, flags=True), long_tailed),
    "jittered, random order": Player(solving(anywhere), between(100, 400)),
    "jittered, nearest first": Player(solving(nearest), between(100, 500)),
    "delay grows with distance": Player(solving(in_passes), mouse),
}
