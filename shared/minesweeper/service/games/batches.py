"""What a batch of moves goes through, in a game and in a match alike."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from minesweeper.engine.game import Game
from minesweeper.engine.moves import Move
from minesweeper.engine.rules import move_limit
from minesweeper.service.errors import Invalid, MoveLimit

# A mine ends a batch early and a win is reviewed, so the time that a move took hints at its
# outcome. One that was played but not stored is therefore refused no sooner than this.
UNSTORED_MOVE_MS = 250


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


def check_room(game: Game, moves: Sequence[Move]) -> None:
    # Judged on the whole batch: a refusal that depended on where it ends would give a mine away.
    limit, made = move_limit(game.setup.size), game.log.length
    if made + len(moves) > limit:
        raise MoveLimit(f"This game may hold {limit} moves, and has room for {limit - made} more.")
