"""Bringing duels into line with their players. Ratings depend on order: none is worked out anew."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.matches.rating import is_unsettled, rate
from minesweeper.service.matches.refunds import owed_seat, refund
from minesweeper.storage.matches import match_lists, matches
from minesweeper.storage.matches.stored_match import RatingStatus
from minesweeper.storage.players import players

# A pass is bounded so that it fits a function's time, however many duels there are.
DUELS_PER_PASS = 100


class DuelRepairs(NamedTuple):
    rated: int
    refunded: int


def recheck_duels(backend: Backend, player_id: str, position: int) -> int | None:
    """One pass after a change of ban or trust, from `position` back, or from the newest at 0.

    Returns where the next begins, or None after the last.
    """
    db, player = backend.db, players.load(backend.db, player_id)
    up_to = f"{position:017}#~" if position else None
    listings = match_lists.listed(db, player_id, up_to, DUELS_PER_PASS + 1)
    loaded = matches.load_many(db, [it.match_id for it in listings[:DUELS_PER_PASS]])
    for stored in sorted(loaded.values(), key=lambda it: it.position):
        # One that has no note yet is the rating worker's, which alone knows the hold times.
        if stored.duel.note and is_unsettled(stored):
            rate(backend, stored.id)
        elif player and player.banned and owed_seat(stored, player_id, backend.clock()) is not None:
            refund(backend, stored.id, player_id)
    return listings[-1].position if len(listings) > DUELS_PER_PASS else None


def repair_duels(backend: Backend) -> DuelRepairs:
    """What a dead letter or a restore left undone, and duels that ran out unread, oldest first."""
    banned = {player.id for player in players.scan(backend.db) if player.banned}
    waiting, owing = [], []
    for stored in matches.scan(backend.db):
        if stored.rating_status is RatingStatus.PENDING or is_unsettled(stored):
            waiting.append((stored.position, stored.id))
        for player_id in banned & {it.player_id for it in stored.entrants}:
            if owed_seat(stored, player_id, backend.clock()) is not None:
                owing.append((stored.id, player_id))
    rated = sum(rate(backend, match_id) for _, match_id in sorted(waiting))
    return DuelRepairs(rated, sum(refund(backend, *owed) for owed in owing))
