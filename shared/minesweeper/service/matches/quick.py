"""Rated duels between strangers. For each difficulty at most one player waits."""

from __future__ import annotations

from functools import cache

from minesweeper.engine.match import COUNTDOWN_MS, TIME_LIMITS_MS
from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.games.start import count_new_game
from minesweeper.service.ids import new_id
from minesweeper.service.matches.current import Snapshot, find
from minesweeper.service.matches.seats import (
    SEAT_ATTEMPTS,
    WAIT_MS,
    deal,
    new_match,
    seat_writes,
    take_seat,
)
from minesweeper.service.players.lookup import load_caller
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.matches import matches, quick_queue
from minesweeper.storage.matches.stored_match import RatingStatus, StoredMatch

PLACE_KEPT_MS = 30_000


def quick(backend: Backend, player_id: str, difficulty: Difficulty) -> Snapshot:
    db = backend.db
    # Neither is done again after losing a race, which also makes the next one shorter.
    count = cache(lambda: count_new_game(backend.db, player_id, backend.clock())[1])
    game = cache(lambda: deal(backend, difficulty))

    def attempt() -> Snapshot:
        own = quick_queue.of_player(db, player_id, difficulty)
        if (current := find(backend, own.match_id)) and not current.stored.match.ended:
            return _keep_place(backend, current)

        nth, player = count(), load_caller(backend, player_id)
        queue = quick_queue.of_queue(db, difficulty)
        # Reading a duel whose place has lapsed cancels it, so a late renewal cannot revive it.
        if (other := find(backend, queue.match_id)) and other.stored.match.waiting:
            if other.stored.seat_of(player_id) is not None:
                raise ConditionFailed
            ends_at = other.now + COUNTDOWN_MS + TIME_LIMITS_MS[difficulty]
            deadline = quick_queue.put_deadline(other.stored.id, ends_at)
            return take_seat(backend, other, player, own.point_to(other.stored), deadline)

        opening, now = game(), backend.clock()
        stored = _renewed(new_match(new_id(), player, difficulty, opening, 2, now, nth), now)
        stored = stored._replace(rating_status=RatingStatus.PENDING)
        pointers = [queue.point_to(stored), own.point_to(stored)]
        db.transact([matches.put_new(stored), *pointers, *seat_writes(player, stored)])
        return Snapshot(stored, now)

    return db.retry_on_conflict(attempt, SEAT_ATTEMPTS)


def _keep_place(backend: Backend, current: Snapshot) -> Snapshot:
    stored, now = current
    renewed = _renewed(stored, now)
    if not stored.match.waiting or renewed.match.waits_until <= stored.match.waits_until:
        return current
    return Snapshot(matches.replace(backend.db, stored, renewed), now)


def _renewed(stored: StoredMatch, now: int) -> StoredMatch:
    until = min(now + PLACE_KEPT_MS, stored.created_at + WAIT_MS)
    return stored._replace(match=stored.match._replace(waits_until=until))
