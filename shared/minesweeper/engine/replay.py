"""A finished game as anyone can hold it, and checking that it is what it claims to be."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from minesweeper.engine.arrivals import Arrivals
from minesweeper.engine.dealing import DEALER, DealFailed, deal
from minesweeper.engine.game import Game, Status
from minesweeper.engine.grid import Cells
from minesweeper.engine.moves import Move
from minesweeper.engine.positions import walk
from minesweeper.engine.randomness import commitment
from minesweeper.engine.review.suspicions import Suspicion, review
from minesweeper.engine.rules import PRESETS, Difficulty, InvalidSetup, Mode, Size
from minesweeper.engine.timer import Timer

REPLAY_FORMAT = 1


class Replay(NamedTuple):
    """What a replay claims. Its cells are on the board; nothing else is trusted."""

    size: Size
    mines: Cells
    moves: Sequence[Move]
    status: Status
    time_ms: int
    client_timed: bool = True
    difficulty: Difficulty = Difficulty.CUSTOM
    mode: Mode = Mode.CLASSIC
    dealer: int = DEALER
    seed: str | None = None
    commitment: str | None = None
    arrivals: Sequence[int] | None = None
    """Each move's `at_ms`."""

    @property
    def fits_difficulty(self) -> bool:
        return PRESETS.get(self.difficulty, self.size) == self.size


class Verdict(NamedTuple):
    game: Game
    """Where the moves lead."""
    board_verified: bool | None
    """None without a seed."""
    suspicions: tuple[Suspicion, ...]
    faults: tuple[str, ...]
    """In words, each claim that is false."""

    @property
    def ok(self) -> bool:
        return not self.faults


def check(replay: Replay) -> Verdict:
    game, first_reveal = _play(replay)
    faults = []
    if game.status is not replay.status:
        faults.append(f"it claims the status {replay.status}, but its moves lead to {game.status}")
    board_verified = None
    if replay.seed is not None:
        fault = _board_fault(replay, replay.seed, first_reveal)
        board_verified = fault is None
        if fault:
            faults.append(fault)
    return Verdict(game, board_verified, review(game), tuple(faults))


def _play(replay: Replay) -> tuple[Game, Move | None]:
    """The game as the server held it, and the reveal that dealt its mines."""
    game, first_reveal = Game.with_mines(replay.size, replay.mines), None
    for step in walk(replay.size, replay.mines, replay.moves):
        game = step.after
        if step.is_first_reveal:
            first_reveal = step.move
    if game.finished:
        game = game._replace(timer=Timer(0, replay.time_ms))
    log = game.log._replace(
        client_timed=game.log.client_timed and replay.client_timed,
        arrivals=None
        if replay.arrivals is None
        else reduce(Arrivals.add, replay.arrivals[: game.log.length], Arrivals()),
    )
    return game._replace(log=log), first_reveal


def _board_fault(replay: Replay, seed: str, first: Move | None) -> str | None:
    if replay.commitment is None:
        return "it has a seed but no commitment"
    if commitment(seed) != replay.commitment:
        return "the seed does not match the commitment"
    if not replay.fits_difficulty:
        return f"{replay.difficulty} is not dealt in this size"
    if first is None:
        return "no move reveals a cell, so no mines were dealt"
    try:
        dealt = deal(replay.size, replay.mode, seed, first.row, first.col, replay.dealer)
    except (DealFailed, InvalidSetup):
        return f"the seed deals no {replay.mode} board of this size"
    return None if dealt == replay.mines else "the seed deals other mines than these"
