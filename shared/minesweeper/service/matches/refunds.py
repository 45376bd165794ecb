"""Giving back the points that were lost to a player who has been banned."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.storage.matches import matches, ratings
from minesweeper.storage.matches.stored_match import StoredMatch
from minesweeper.storage.players import players

REFUNDED_MS = 30 * 24 * 60 * 60 * 1000


def owed_seat(stored: StoredMatch, banned_id: str, now: int) -> int | None:
    """The seat that lately lost points to this player, and has not had them back."""
    own = stored.seat_of(banned_id)
    if own is None or not stored.rated or (stored.match.ended_at or 0) < now - REFUNDED_MS:
        return None
    for index, it in enumerate(stored.entrants):
        if index != own and it.player_id and (it.rating_change or 0) < 0 and not it.refunded:
            return index
    return None


def refund(backend: Backend, match_id: str, banned_id: str) -> bool:
    """True if points were given back. The seat's mark outlasts the ban, so that happens once."""
    db = backend.db

    def attempt() -> bool:
        stored, now = matches.load(db, match_id), backend.clock()
        if stored is None or (index := owed_seat(stored, banned_id, now)) is None:
            return False
        entrant, difficulty = stored.entrants[index], stored.match.difficulty
        banned, owed = players.load(db, banned_id), players.load(db, entrant.player_id)
        if not (banned and banned.banned and owed):
            return False
        before = ratings.load(db, owed.id, difficulty)
        after = before._replace(mean=before.mean - (entrant.rating_change or 0), changed_at=now)
        marked = stored.with_entrant(index, entrant._replace(refunded=True))
        db.transact(
            [
                matches.put_revised(stored, marked)[1],
                *ratings.rating_writes(owed.id, difficulty, before, after),
                players.check_unchanged(banned),
                players.check_unchanged(owed),
            ]
        )
        return True

    return db.retry_on_conflict(attempt)
