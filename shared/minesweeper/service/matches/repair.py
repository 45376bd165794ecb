"""What `rebuild` does for matches. Ratings depend on order, so they are never worked out afresh."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.matches.current import refresh
from minesweeper.service.matches.rating import rate
from minesweeper.storage.matches import matches
from minesweeper.storage.matches.stored_match import RatingStatus


def rate_waiting_duels(backend: Backend) -> int:
    """Those that a dead letter or a restore left, and those that ran out unread, oldest first."""
    waiting = [it for it in matches.scan(backend.db) if it.rating_status is RatingStatus.PENDING]
    count = 0
    for stored in sorted(waiting, key=lambda stored: stored.position):
        if (current := refresh(backend, stored)) and current.stored.match.result:
            rate(backend, stored.id)
            count += 1
    return count
