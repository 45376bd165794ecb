"""Moving and leaving. A move is one consistent read and one update of the player's own seat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.grid import Cells
from minesweeper.engine.match import MatchStatus
from minesweeper.engine.moves import Move
from minesweeper.service.backend import Backend
from minesweeper.service.errors import Forbidden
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
from minesweeper.service.matches.conflicts import (
    MatchConflict,
    MatchOver,
    NotStarted,
    SeatVersionConflict,
)
from minesweeper.service.matches.current import Snapshot, read, read_after
from minesweeper.service.matches.seats import save_lobby, without_seat
from minesweeper.storage.errors import ConditionFailed, Unavailable
from minesweeper.storage.games.last_request import LastRequest
from minesweeper.storage.matches import matches
from minesweeper.storage.matches.stored_match import Entrant


class SeatMoveResult(NamedTuple):
    current: Snapshot
    applied: int
    opened: Cells
    changed: bool = False


def play(backend: Backend, player_id: str, match_id: str, batch: Batch) -> SeatMoveResult:
    """With no moves it only reads, which lets a client warm the route during the countdown.

    A request that loses a race goes on from the match that its failed write returns.
    """
    current = read(backend, match_id)
    arrived_at, played_at = current.now, None
    try:
        for _ in range(MAX_WRITES):
            if (index := current.stored.seat_of(player_id)) is None:
                raise Forbidden("You have no seat in this match.")
            check_cells(current.stored.match.seats[index].game, batch.moves, "moves.{}.")
            if last := _repeated(current.stored.entrants[index], batch):
                return SeatMoveResult(current, last.applied, last.opened)
            if not (moves := _still_to_make(current, index, batch)):
                return SeatMoveResult(current, 0, 0)
            played_at = played_at or current.now
            try:
                return _store(backend, current, index, batch._replace(moves=moves), arrived_at)
            except ConditionFailed as failed:
                current = read_after(backend, match_id, failed)
        raise Unavailable("too many writers to one match")
    except (MatchConflict, Unavailable):
        delay_refusal(backend, played_at)
        raise


def leave(backend: Backend, player_id: str, match_id: str, resign: bool = True) -> Snapshot:
    """Changes nothing for a player who has left or is out, or once the match has ended."""

    def attempt() -> Snapshot:
        before, now = current = read(backend, match_id)
        index, match = before.seat_of(player_id), before.match
        if index is None or match.ended or match.seats[index].ended:
            return current
        if match.waiting:
            return _leave_lobby(backend, current, index)
        if not resign:
            return current
        entrant = before.entrants[index]
        # The new version fails a move of this player's that is on its way.
        after = before._replace(match=match.resign(index, now)).with_entrant(
            index, entrant._replace(version=entrant.version + 1)
        )
        return Snapshot(matches.save_seat(backend.db, before, after, index), now)

    return backend.db.retry_on_conflict(attempt)


def _leave_lobby(backend: Backend, current: Snapshot, index: int) -> Snapshot:
    stored, now = current
    if index == 0:
        return save_lobby(backend, current, stored._replace(match=stored.match.cancel(now)))
    return save_lobby(backend, current, *without_seat(stored, index, now))


def _repeated(entrant: Entrant, batch: Batch) -> LastRequest | None:
    """The last accepted request, if this is that one again."""
    last, version = entrant.last_request, batch.version
    if last and version is not None and entrant.version == version + 1:
        return last if last.request_hash == hash_request(version, batch.moves) else None
    return None


def _still_to_make(current: Snapshot, index: int, batch: Batch) -> Sequence[Move]:
    stored, now = current
    entrant, seat, moves = stored.entrants[index], stored.match.seats[index], batch.moves
    if not moves:
        return moves
    if stored.match.status(now) in (MatchStatus.WAITING, MatchStatus.COUNTDOWN) and not seat.ended:
        raise NotStarted("This match has not started yet.", current, entrant.player_id)
    if batch.version is None:
        try:
            if not (moves := new_moves(seat.game, batch)):
                return moves
        except LogDiffers as differs:
            raise SeatVersionConflict(
                str(differs), current, entrant.player_id, differs.matched
            ) from None
    if stored.match.ended:
        raise MatchOver("This match has ended.", current, entrant.player_id)
    if seat.ended:
        raise MatchOver("You are out of this match.", current, entrant.player_id)
    if batch.version not in (None, entrant.version):
        message = f"Your board is at version {entrant.version}, not {batch.version}."
        raise SeatVersionConflict(message, current, entrant.player_id)
    check_room(seat.game, moves)
    return moves


def _store(
    backend: Backend, current: Snapshot, index: int, batch: Batch, arrived_at: int
) -> SeatMoveResult:
    before, now = current
    entrant, game = before.entrants[index], before.match.seats[index].game
    # Losing a race costs the moves no time, but they follow what won it.
    made_at = min(now, max(arrived_at, before.match.last_event_at(index)))
    match = before.match.play(index, batch.moves, made_at)
    played = match.seats[index].game
    applied, opened = played.log.length - game.log.length, played.board.opened ^ game.board.opened
    entrant = entrant._replace(version=entrant.version + 1)
    if batch.version is not None:
        request = LastRequest(hash_request(batch.version, batch.moves), applied, opened)
        entrant = entrant._replace(last_request=request)
    after = before._replace(match=match).with_entrant(index, entrant)
    saved = matches.save_seat(backend.db, before, after, index)
    return SeatMoveResult(Snapshot(saved, now), applied, opened, changed=True)
