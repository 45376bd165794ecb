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
    UNSTORED_MOVE_MS,
    check_cells,
    check_room,
    hash_request,
)
from minesweeper.service.matches.conflicts import (
    MatchConflict,
    MatchOver,
    NotStarted,
    SeatVersionConflict,
)
from minesweeper.service.matches.current import Snapshot, read
from minesweeper.storage.errors import Unavailable
from minesweeper.storage.games.last_request import LastRequest
from minesweeper.storage.matches import match_lists, matches
from minesweeper.storage.matches.stored_match import StoredMatch


class SeatMoveResult(NamedTuple):
    current: Snapshot
    applied: int
    opened: Cells
    changed: bool = False


def play(
    backend: Backend, player_id: str, match_id: str, version: int, moves: Sequence[Move]
) -> SeatMoveResult:
    """With no moves it only reads, which lets a client warm the route during the countdown."""
    request_hash = hash_request(version, moves)
    first_played_at: list[int] = []

    def attempt() -> SeatMoveResult:
        before, now = current = read(backend, match_id)
        if (index := before.seat_of(player_id)) is None:
            raise Forbidden("You have no seat in this match.")
        if not moves:
            return SeatMoveResult(current, 0, 0)
        entrant, game = before.entrants[index], before.match.seats[index].game
        check_cells(game, moves, "moves.{}.")
        last = entrant.last_request
        if last and last.request_hash == request_hash and entrant.version == version + 1:
            return SeatMoveResult(current, last.applied, last.opened)
        _check_may_move(current, index, version)
        check_room(game, moves)

        first_played_at.append(now)
        match = before.match.play(index, moves, now)
        played = match.seats[index].game
        opened = played.board.opened ^ game.board.opened
        request = LastRequest(request_hash, played.log.length - game.log.length, opened)
        entrant = entrant._replace(version=version + 1, last_request=request)
        after = before._replace(match=match).with_entrant(index, entrant)
        saved = matches.save_seat(backend.db, before, after, index)
        return SeatMoveResult(Snapshot(saved, now), request.applied, opened, changed=True)

    try:
        return backend.db.retry_on_conflict(attempt)
    except (MatchConflict, Unavailable):
        if first_played_at:
            backend.sleep(max(0, UNSTORED_MOVE_MS - abs(backend.clock() - first_played_at[0])))
        raise


def leave(backend: Backend, player_id: str, match_id: str, resign: bool = True) -> Snapshot:
    """Changes nothing for a player who has left or is out, or once the match has ended."""

    def attempt() -> Snapshot:
        before, now = current = read(backend, match_id)
        index, match = before.seat_of(player_id), before.match
        if index is None or match.ended or match.seats[index].ended:
            return current
        if match.waiting:
            return Snapshot(_leave_lobby(backend, before, index, now), now)
        if not resign:
            return current
        entrant = before.entrants[index]
        # The new version fails a move of this player's that is on its way.
        after = before._replace(match=match.resign(index, now)).with_entrant(
            index, entrant._replace(version=entrant.version + 1)
        )
        return Snapshot(matches.save_seat(backend.db, before, after, index), now)

    return backend.db.retry_on_conflict(attempt)


def _leave_lobby(backend: Backend, before: StoredMatch, index: int, now: int) -> StoredMatch:
    if index == 0:
        return matches.replace(backend.db, before, before._replace(match=before.match.cancel(now)))
    entrants = before.entrants[:index] + before.entrants[index + 1 :]
    after, write = matches.put_revised(
        before, before._replace(match=before.match.free(index), entrants=entrants)
    )
    backend.db.transact(
        [write, match_lists.delete_listing(before.entrants[index].player_id, before)]
    )
    return after


def _check_may_move(current: Snapshot, index: int, version: int) -> None:
    stored, now = current
    entrant, seat = stored.entrants[index], stored.match.seats[index]
    if stored.match.ended:
        raise MatchOver("This match has ended.", current, entrant.player_id)
    if seat.ended:
        raise MatchOver("You are out of this match.", current, entrant.player_id)
    if stored.match.status(now) is not MatchStatus.PLAYING:
        raise NotStarted("This match has not started yet.", current, entrant.player_id)
    if entrant.version != version:
        message = f"Your board is at version {entrant.version}, not {version}."
        raise SeatVersionConflict(message, current, entrant.player_id)
