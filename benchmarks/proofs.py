"""What the steps add to a hint, what a puzzle costs to make, and proofs that reach the bound.

The two sides of a ratio take turns, in CPU time.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.report import Line, duration, interleaved, within
from minesweeper.engine.analysis.hints import hint
from minesweeper.engine.analysis.moves import analyse
from minesweeper.engine.analysis.proofs import prove
from minesweeper.engine.analysis.reasons import hint_steps
from minesweeper.engine.dealing import deal
from minesweeper.engine.game import Game
from minesweeper.engine.puzzles.making import make_puzzle
from minesweeper.engine.puzzles.puzzle import Theme
from minesweeper.engine.rules import PRESETS, Difficulty, Mode
from tests.support.games import analysed_games as games

EXPERT = PRESETS[Difficulty.EXPERT]
SEEDS = 200


def run() -> Iterator[Line]:
    yield from _hints()
    yield from _puzzles()
    yield from _hostile()


def _hints() -> Iterator[Line]:
    starts = [games.reveal(Game.seeded(EXPERT, str(seed)), 8, 15) for seed in range(8)]
    times = [
        interleaved(partial(_hint_with_steps, game), partial(hint, game), rounds=1)
        for start in starts
        for game, _ in games.follow_hints(start)
    ]
    ours, plain = zip(*times, strict=True)
    for name, figure in (("median", median), ("total", sum)):
        what = f"{len(ours)} Expert hints with steps, against without: {name}"
        yield within(what, figure(ours), figure(plain), at_most=1.5)
    yield Line("The same, slowest", duration(max(ours)), duration(max(plain)))


def _hint_with_steps(game: Game) -> None:
    hint_steps(game, hint(game))


def _puzzles() -> Iterator[Line]:
    themes = [theme for theme in Theme if theme is not Theme.MY_MISTAKES]
    times = [
        interleaved(
            partial(deal, EXPERT, Mode.NO_GUESS, seed, 8, 15),
            *(partial(make_puzzle, theme, seed) for theme in themes),
            rounds=1,
        )
        for seed in map(str, range(SEEDS))
    ]
    deals, *made = zip(*times, strict=True)
    for theme, each in zip(themes, made, strict=True):
        what = f"A {theme} puzzle, against a no-guess Expert deal: median of {SEEDS}"
        yield within(what, median(each), median(deals), at_most=25)
    yield Line("The slowest puzzle and deal", duration(max(map(max, made))), duration(max(deals)))


def _hostile() -> Iterator[Line]:
    """Proofs of a far cell, which must first try every simple deduction on the board."""
    lattice, scattered = games.lattice_game(100), games.scattered_game()
    half_open = Game.with_mines(scattered.setup.size, scattered.board.mines)
    half_open = half_open.play_all(scattered.moves[:-5000], 0)
    for name, game in (("a lattice", lattice), ("scattered numbers", half_open)):
        board = game.board
        cell = board.grid.at(*board.grid.positions(board.mines)[-1])
        ours, whole = interleaved(
            partial(prove, board, game.setup.size.mines, cell),
            partial(analyse, games.lose(game)),
            rounds=3,
        )
        yield within(f"A proof on 100x100, {name}, against its analysis", ours, whole, at_most=1)
