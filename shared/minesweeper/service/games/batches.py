"""What a batch of moves goes through, in a game and in a match alike."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Move
from minesweeper.engine.rules import move_limit
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid, MoveLimit

# A mine ends a batch early and a win is reviewed, so the time that a move took hints at its
# outcome. One that was played but not stored is therefore refused no sooner than this.
UNSTORED_MOVE_MS = 250
# A write fails only where another has succeeded, so there is no need to back off between two.
MAX_WRITES = 8


class Batch(NamedTuple):
    """Moves, and what they follow: a `version`, or else the first `after` moves of the log."""

    moves: Sequence[Move]
    version: int | None = None
    after: int = 0


class LogDiffers(Exception):
    """A batch does not continue the log, which has only its first `matched` moves."""

    def __init__(self, message: str, matched: int = 0) -> None:
        super().__init__(message)
        self.matched = matched


def check_cells(game: Game, moves: Sequence[Move], field_prefix: str) -> None:
    rows, cols, _ = game.setup.size
    errors = [
        (field_prefix.format(index) + field, f"must be from 0 to {count - 1} on this board")
        for index, move in enumerate(moves)
        for field, value, count in (("row", move.row, rows), ("col", move.col, cols))
        if not 0 <= value < count
    ]
    if errors:
        raise Invalid(*errors)


def hash_request(version: int, moves: Sequence[Move]) -> bytes:
    # `t_ms` is left out: a retry may have been stamped afresh.
    text = f"{version}" + "".join([f";{action},{row},{col}" for action, row, col, _ in moves])
    return hashlib.blake2b(text.encode(), digest_size=8).digest()


def new_moves(game: Game, batch: Batch) -> Sequence[Move]:
    """The moves of a batch with `after` that are still to be made. Raises LogDiffers."""
    if batch.after > game.log.length:
        raise LogDiffers(f"The log has {game.log.length} moves, not {batch.after}.")
    logged = game.log.since(game.board.grid, batch.after)
    for index, (made, move) in enumerate(zip(logged, batch.moves, strict=False)):
        if made != move[:3]:
            raise LogDiffers(
                f"The log has another move as number {batch.after + index + 1}.", index
            )
    # A batch drops what follows the move that ends the game, whichever request stored that move.
    return () if logged and game.finished else batch.moves[len(logged) :]


def check_room(game: Game, moves: Sequence[Move]) -> None:
    # Judged on the whole batch: a refusal that depended on where it ends would give a mine away.
    limit, made = move_limit(game.setup.size), game.log.length
    if made + len(moves) > limit:
        raise MoveLimit(f"This game may hold {limit} moves, and has room for {limit - made} more.")


def delay_refusal(backend: Backend, played_at: int | None) -> None:
    """`played_at` is when the request first played its moves, if it did."""
    if played_at is not None:
        backend.sleep(max(0, UNSTORED_MOVE_MS - abs(backend.clock() - played_at)))
