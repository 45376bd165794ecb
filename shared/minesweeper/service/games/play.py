"""Resuming, moving and abandoning. A move is one consistent read and one conditional write."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.game import Status
from minesweeper.engine.grid import Cells
from minesweeper.engine.moves import Move
from minesweeper.engine.review.suspicions import review
from minesweeper.engine.rules import move_limit
from minesweeper.service.backend import Backend
from minesweeper.service.errors import (
    Conflict,
    GameOver,
    Invalid,
    MoveLimit,
    NoBoardFound,
    NotFound,
    VersionConflict,
)
from minesweeper.service.ids import is_id
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.games import games
from minesweeper.storage.games.games import GameChanged
from minesweeper.storage.games.stored_game import LastRequest, StoredGame

# A mine ends a batch early and a win is reviewed, so the time that a move took hints at its
# outcome. One that was played but not stored is therefore refused no sooner than this.
UNSTORED_MOVE_MS = 250


class MoveResult(NamedTuple):
    stored: StoredGame
    now: int
    applied: int
    opened: Cells
    changed: bool = True


def resume(backend: Backend, player_id: str, game_id: str) -> StoredGame:
    stored = games.load(backend.db, game_id) if is_id(game_id) else None
    if stored is None or stored.player_id != player_id or stored.expired(backend.clock()):
        raise no_such_game()
    return stored


def play(
    backend: Backend,
    player_id: str,
    game_id: str,
    version: int,
    moves: Sequence[Move],
    field_prefix: str = "",
) -> MoveResult:
    """With no moves it only reads, which lets a client warm the route before its clock runs.

    `field_prefix` names a move in errors, with `{}` for its place in the batch.
    """
    before = resume(backend, player_id, game_id)
    # Two servers' clocks can disagree by a little, and a game's time must not run backwards.
    now = max(backend.clock(), before.touched_at)
    if not moves:
        return MoveResult(before, now, 0, 0, changed=False)
    _check_cells(before, moves, field_prefix)
    request_hash = _request_hash(version, moves)
    if before.version != version or before.game.finished:
        return _repeat(before, version, request_hash, now)

    began = backend.clock()
    try:
        return _store(backend, before, *_apply(before, moves, request_hash, now))
    except (Conflict, Unavailable):
        backend.sleep(max(0, UNSTORED_MOVE_MS - abs(backend.clock() - began)))
        raise


def abandon(backend: Backend, player_id: str, game_id: str) -> None:
    def attempt() -> None:
        stored = resume(backend, player_id, game_id)
        if stored.game.finished:
            raise GameOver("A finished game cannot be abandoned.", stored, backend.clock())
        try:
            games.delete(backend.db, stored)
        except GameChanged as changed:
            if changed.current:
                raise

    backend.db.retry_on_conflict(attempt)


def no_such_game() -> NotFound:
    return NotFound("You have no such game. It may have expired or been abandoned.")


def _check_cells(stored: StoredGame, moves: Sequence[Move], field_prefix: str) -> None:
    rows, cols, _ = stored.game.setup.size
    errors = [
        (field_prefix.format(index) + field, f"must be from 0 to {count - 1} on this board")
        for index, move in enumerate(moves)
        for field, value, count in (("row", move.row, rows), ("col", move.col, cols))
        if not 0 <= value < count
    ]
    if errors:
        raise Invalid(*errors)


def _request_hash(version: int, moves: Sequence[Move]) -> bytes:
    # `t_ms` is left out: a retry may have been stamped afresh.
    text = f"{version}" + "".join([f";{action},{row},{col}" for action, row, col, _ in moves])
    return hashlib.blake2b(text.encode(), digest_size=8).digest()


def _apply(
    before: StoredGame, moves: Sequence[Move], request_hash: bytes, now: int
) -> tuple[StoredGame, LastRequest]:
    # Judged on the whole batch: a refusal that depended on where it ends would give a mine away.
    limit, made = move_limit(before.game.setup.size), before.game.log.length
    if made + len(moves) > limit:
        raise MoveLimit(f"This game may hold {limit} moves, and has room for {limit - made} more.")
    try:
        game = before.game.play_all(moves, now)
    except DealFailed:
        raise NoBoardFound(
            "No no_guess board was found for this first click. Reveal another cell."
        ) from None

    moderation = before.moderation
    if game.status is Status.WON:
        moderation = moderation._replace(suspicions=tuple(map(str, review(game))))
    opened = game.board.opened ^ before.game.board.opened
    request = LastRequest(request_hash, game.log.length - made, opened)
    after = before._replace(
        game=game,
        touched_at=now,
        version=before.version + 1,
        last_request=request,
        moderation=moderation,
    )
    return after, request


def _store(
    backend: Backend, before: StoredGame, after: StoredGame, request: LastRequest
) -> MoveResult:
    try:
        games.replace(backend.db, before, after)
    except GameChanged as changed:
        if changed.current is None:
            raise no_such_game() from None
        return _repeat(changed.current, before.version, request.request_hash, after.touched_at)
    return MoveResult(after, after.touched_at, request.applied, request.opened)


def _repeat(stored: StoredGame, version: int, request_hash: bytes, now: int) -> MoveResult:
    """Answer the last accepted request again; refuse any other."""
    last = stored.last_request
    if last and last.request_hash == request_hash and stored.version == version + 1:
        return MoveResult(stored, now, last.applied, last.opened, changed=False)
    if stored.game.finished:
        raise GameOver(f"This game is already {stored.game.status}.", stored, now)
    raise VersionConflict(f"The game is at version {stored.version}, not {version}.", stored, now)
