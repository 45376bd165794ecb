"""Choosing an opponent among the waiting places."""

from __future__ import annotations

import random
from collections.abc import Set

from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.matches.current import Snapshot
from minesweeper.storage.matches import matches, quick_queue
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.players import players

NEAR_POINTS = 200
ANYONE_AFTER_MS = 10_000
# Players of like rating pair at once, so the list is long only by what the index's lag adds.
_PLACES_READ = 200
_PLACES_CHECKED = 8


def nearest_place(
    backend: Backend,
    player_id: str,
    difficulty: Difficulty,
    rating: int,
    own: StoredMatch | None,
    tried: Set[str],
) -> Snapshot | None:
    """The waiting duel to claim, if any. `own` is the player's own place."""
    db, now = backend.db, backend.clock()
    since = own.created_at if own else now
    places = [
        place
        for place in quick_queue.waiting(db, difficulty, now, _PLACES_READ)
        if abs(place.rating - rating) <= NEAR_POINTS
        or now - min(since, place.since) >= ANYONE_AFTER_MS
        if place.match_id not in tried and not (own and place.match_id == own.id)
    ]
    # Equals come in any order, so that searches at the same moment claim different places.
    places.sort(key=lambda place: (abs(place.rating - rating), random.random()))
    match_ids = [place.match_id for place in places[:_PLACES_CHECKED]]
    loaded = matches.load_many(db, match_ids)
    for stored in filter(None, map(loaded.get, match_ids)):
        if stored.match.at(backend.clock()).waiting and stored.seat_of(player_id) is None:
            host = players.load(db, stored.entrants[0].player_id)
            if host and not host.banned:
                return Snapshot(stored, backend.clock())
    return None
