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
    arrivals: Sequence[int | None] | None = None
    """Each move's `at_ms`."""
    copied_moves: int = 0
    practice: bool = False
    daily: str | None = None
    unranked_reasons: Sequence[str] = ()
    imported_from: str | None = None
    """The desktop program that recorded it."""

    @property
    def fits_difficulty(self) -> bool:
        return PRESETS.get(self.difficulty, self.size) == self.size


class Verdict(NamedTuple):
    game: Game
    """Where the moves lead."""
    board_verified: bool | None
    """None without a seed."""
    time_checked: bool
    """The last move has a time of arrival to compare `time_ms` with."""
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
    arrivals = (replay.arrivals or [])[: game.log.length]
    if fault := _time_fault(replay.time_ms, arrivals, game):
        faults.append(fault)
    if replay.copied_moves and replay.seed is not None:
        faults.append("it claims copied moves, which a game dealt from a seed cannot have")
    board_verified = None
    if replay.seed is not None:
        fault = _board_fault(replay, replay.seed, first_reveal)
        board_verified = fault is None
        if fault:
            faults.append(fault)
    time_checked = bool(arrivals) and arrivals[-1] is not None
    return Verdict(game, board_verified, time_checked, review(game), tuple(faults))


def seconds(ms: int) -> str:
    return f"{ms // 1000}.{ms % 1000:03} s"


def _play(replay: Replay) -> tuple[Game, Move | None]:
    """The game as the server held it, and the reveal that dealt its mines."""
    game, first_reveal = Game.with_mines(replay.size, replay.mines), None
    # Only a game that cannot rank may keep moves from the review.
    copied_moves = replay.copied_moves if replay.seed is None else 0
    for step in walk(replay.size, replay.mines, replay.moves, copied_moves):
        game = step.after
        if step.is_first_reveal:
            first_reveal = step.move
    if game.finished:
        game = game._replace(timer=Timer(0, replay.time_ms))
    # A move without an arrival counts as having come with the move before, so a gap hides nothing.
    arrivals = [at_ms or 0 for at_ms in replay.arrivals or ()][: game.log.length]
    log = game.log._replace(
        client_timed=game.log.client_timed and replay.client_timed,
        arrivals=None if replay.arrivals is None else reduce(Arrivals.add, arrivals, Arrivals()),
    )
    return game._replace(log=log), first_reveal


def _time_fault(time_ms: int, arrivals: Sequence[int | None], game: Game) -> str | None:
    """The clock stops as the last move arrives, except at a seat that a race's end overtook."""
    claim = f"it claims {seconds(time_ms)}"
    if (latest := max(filter(None, arrivals), default=0)) > time_ms:
        return f"{claim}, but its moves arrive up to {seconds(latest)}"
    if game.finished and arrivals and (last := arrivals[-1]) is not None and last < time_ms:
        return f"{claim}, but its last move arrives at {seconds(last)}"
    return None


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
