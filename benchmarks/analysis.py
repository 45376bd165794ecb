"""Exact probabilities against ms-toollib, whole games, and the games that reach the bound.

The positions are those of the Expert wins in the file that MINESWEEPER_HUMAN_GAMES names, or else
of seeded games. Each side gets its own form of a position and returns the whole grid of risks.
They take turns on each position, in CPU time.
"""

from __future__ import annotations

import json
import os
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import ms_toollib

from benchmarks.report import Line, duration, faster
from minesweeper.api.analysis.views import analysis_view
from minesweeper.engine.analysis.budget import GAME_STEPS, Budget
from minesweeper.engine.analysis.frontier import Clues, Frontier
from minesweeper.engine.analysis.hints import hint
from minesweeper.engine.analysis.moves import analyse
from minesweeper.engine.analysis.risks import Risks
from minesweeper.engine.analysis.zini import zini
from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.rules import PRESETS, Difficulty
from tests.support.games import analysed_games as games

EXPERT = PRESETS[Difficulty.EXPERT]


def run() -> Iterator[Line]:
    if path := os.environ.get("MINESWEEPER_HUMAN_GAMES"):
        wins = [
            games.recorded_game(json.loads(line)) for line in Path(path).read_bytes().splitlines()
        ]
        wins = [game for game in wins if game.setup.size == EXPERT]
    else:
        wins = [games.lucky_win(EXPERT, seed) for seed in range(5)]
    yield from _positions(wins)
    whole = [_seconds(partial(_answer, game)) for game in wins]
    yield Line(f"A whole Expert game with ZiNi, median of {len(wins)}", duration(median(whole)))
    yield Line("The same, slowest", duration(max(whole)))
    played = [games.reveal(Game.seeded(EXPERT, str(seed)), 8, 15) for seed in range(5)]
    hints = [_seconds(partial(hint, at)) for game in played for at, _ in games.follow_hints(game)]
    yield Line(f"An Expert hint, median of {len(hints)}", duration(median(hints)))
    yield Line("The same, slowest", duration(max(hints)))
    yield _bounded("100x100, 30,000 moves, scattered", games.scattered_game())
    yield _bounded("100x100, a lattice of numbers", games.lose(games.lattice_game(100)))
    yield _bounded("30x30, a lattice of numbers", games.lose(games.lattice_game(30)))


def _positions(wins: list[Game]) -> Iterator[Line]:
    alone, in_order, theirs = [], [], []
    for game in wins:
        frontier = Frontier(game.board.grid, Budget(GAME_STEPS))
        for board in games.positions_of(game):
            seen = games.as_toollib_sees(board)
            theirs.append(_seconds(partial(ms_toollib.cal_probability_onboard, seen, EXPERT.mines)))
            alone.append(_seconds(partial(_alone, board)))
            in_order.append(_seconds(partial(_in_order, frontier, board)))
    for how, ours, target in (("each alone", alone, 1.5), ("in a game's order", in_order, 3)):
        what = f"{len(ours):,} Expert positions, {how}"
        yield faster(f"{what}: median", median(ours), median(theirs), at_least=target)
        yield faster(f"{what}: total", sum(ours), sum(theirs), at_least=target)
    yield Line("The slowest position", duration(max(alone)), duration(max(theirs)))


def _alone(board: Board) -> None:
    Risks.of(board, EXPERT.mines).rows()


def _in_order(frontier: Frontier, board: Board) -> None:
    frontier.budget.start_position()
    frontier.update(Clues.of(board))
    Risks(frontier, EXPERT.mines).rows()


def _answer(game: Game) -> None:
    analyse(game)
    zini(game.board)


def _bounded(what: str, game: Game) -> Line:
    def request() -> None:
        analysis_view(game, game.log.length - 1)

    seconds = _seconds(request)
    tracemalloc.start()
    request()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Line(f"At the bound: {what}", f"{duration(seconds)}, {peak / 1e6:.0f} MB")


def _seconds(work: Callable[[], object]) -> float:
    started = time.thread_time()
    work()
    return time.thread_time() - started
