"""Resuming, moving and abandoning. A move is one consistent read and one conditional write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.clicks import count_clicks
from minesweeper.engine.dealing import DealFailed
from minesweeper.engine.grid import Cells
from minesweeper.engine.moves import Move
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Invalid, NoBoardFound, NotFound
from minesweeper.service.games.batches import (
    MAX_WRITES,
    Batch,
    LogDiffers,
    check_cells,
    check_room,
    delay_refusal,
    hash_request,
    new_moves,
)
from minesweeper.service.games.conflicts import GameConflict, GameOver, VersionConflict
from minesweeper.service.ids import is_id
from minesweeper.service.scores.review_win import reviewed
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.games import games
from minesweeper.storage.games.games import GameChanged
from minesweeper.storage.games.last_request import LastRequest
from minesweeper.storage.games.stored_game import StoredGame


class MoveResult(NamedTuple):
    stored: StoredGame
    now: int
    applied: int
    opened: Cells
    changed: bool = True


def resume(
    backend: Backend, player_id: str, game_id: str, max_cells: int | None = None
) -> StoredGame:
    """`max_cells` is the largest board that the request's transport can carry."""
    stored = games.load(backend.db, game_id) if is_id(game_id) else None
    if stored is None or stored.player_id != player_id or stored.expired(backend.clock()):
        raise no_such_game()
    if max_cells and stored.game.board.grid.size > max_cells:
        raise Invalid(("game_id", f"has a board of over {max_cells} cells: play it over HTTP"))
    return stored


def play(
    backend: Backend,
    player_id: str,
    game_id: str,
    batch: Batch,
    field_prefix: str = "",
    max_cells: int | None = None,
) -> MoveResult:
    """With no moves it only reads, which lets a client warm the route before its clock runs.

    `field_prefix` names a move in errors, with `{}` for its place in the batch.
    """
    before = resume(backend, player_id, game_id, max_cells)
    # Two servers' clocks can disagree by a little, and a game's time must not run backwards.
    now = max(backend.clock(), before.touched_at)
    if not batch.moves:
        return MoveResult(before, now, 0, 0, changed=False)
    check_cells(before.game, batch.moves, field_prefix)
    if batch.version is None:
        return _play_after(backend, before, batch, now)
    request_hash = hash_request(batch.version, batch.moves)
    if before.version != batch.version or before.game.finished:
        return repeat_or_refuse(before, batch.version, request_hash, now)

    played_at = backend.clock()
    try:
        result = _apply(backend, before, batch.moves, now)
        request = LastRequest(request_hash, result.applied, result.opened)
        return store_move(backend, before, result.stored._replace(last_request=request), request)
    except (GameConflict, Unavailable):
        delay_refusal(backend, played_at)
        raise


def abandon(backend: Backend, player_id: str, game_id: str, version: int | None = None) -> None:
    """With a `version`, only if the game is still as the player last saw it."""

    def attempt() -> None:
        stored = resume(backend, player_id, game_id)
        if stored.game.finished:
            raise GameOver("A finished game cannot be abandoned.", stored, backend.clock())
        if version is not None and version != stored.version:
            raise _moved_on(stored, version, backend.clock())
        try:
            if stored.daily is None:
                games.delete(backend.db, stored)
            else:
                marked = stored._replace(abandoned=True, version=stored.version + 1)
                games.replace(backend.db, stored, marked)
        except GameChanged as changed:
            if changed.current and not changed.current.abandoned:
                raise

    backend.db.retry_on_conflict(attempt)


def no_such_game() -> NotFound:
    return NotFound("You have no such game. It may have expired or been abandoned.")


def _play_after(backend: Backend, before: StoredGame, batch: Batch, now: int) -> MoveResult:
    """A request that loses a race goes on from the game that its failed write returns."""
    played_at = None
    try:
        for _ in range(MAX_WRITES):
            if not (moves := _still_to_make(before, batch, now)):
                return MoveResult(before, now, 0, 0, changed=False)
            played_at = played_at or backend.clock()
            result = _apply(backend, before, moves, now)
            try:
                games.replace(backend.db, before, result.stored)
                return result
            except GameChanged as changed:
                current = changed.current
            if current is None or current.abandoned or current.position != before.position:
                raise no_such_game()
            before, now = current, max(now, current.touched_at)
        raise Unavailable("too many writers to one game")
    except (GameConflict, Unavailable):
        delay_refusal(backend, played_at)
        raise


def _still_to_make(stored: StoredGame, batch: Batch, now: int) -> Sequence[Move]:
    try:
        moves = new_moves(stored.game, batch)
    except LogDiffers as differs:
        raise VersionConflict(str(differs), stored, now, differs.matched) from None
    if moves and stored.game.finished:
        raise _game_over(stored, now)
    return moves


def _apply(backend: Backend, before: StoredGame, moves: Sequence[Move], now: int) -> MoveResult:
    check_room(before.game, moves)
    try:
        game = before.game.play_all(moves, now)
    except DealFailed:
        raise NoBoardFound(
            "No no_guess board was found for this first click. Reveal another cell."
        ) from None

    after = before._replace(
        game=game, touched_at=now, version=before.version + 1, last_request=None
    )
    if game.finished:
        after = after._replace(counted_clicks=count_clicks(game))
    applied = game.log.length - before.game.log.length
    opened = game.board.opened ^ before.game.board.opened
    return MoveResult(reviewed(after, backend.hold_under), now, applied, opened)


def store_move(
    backend: Backend, before: StoredGame, after: StoredGame, request: LastRequest
) -> MoveResult:
    try:
        games.replace(backend.db, before, after)
    except GameChanged as changed:
        if changed.current is None or changed.current.abandoned:
            raise no_such_game() from None
        return repeat_or_refuse(
            changed.current, before.version, request.request_hash, after.touched_at
        )
    return MoveResult(after, after.touched_at, request.applied, request.opened)


def repeat_or_refuse(stored: StoredGame, version: int, request_hash: bytes, now: int) -> MoveResult:
    """Answer the last accepted request again; refuse any other."""
    last = stored.last_request
    if last and last.request_hash == request_hash and stored.version == version + 1:
        return MoveResult(stored, now, last.applied, last.opened, changed=False)
    if stored.game.finished:
        raise _game_over(stored, now)
    raise _moved_on(stored, version, now)


def _game_over(stored: StoredGame, now: int) -> GameOver:
    return GameOver(f"This game is already {stored.game.status}.", stored, now)


def _moved_on(stored: StoredGame, version: int, now: int) -> VersionConflict:
    return VersionConflict(f"The game is at version {stored.version}, not {version}.", stored, now)
