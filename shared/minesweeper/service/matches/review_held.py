"""Rating the held duels that today's rules and hold times would let through."""

from __future__ import annotations

from minesweeper.service.backend import Backend
from minesweeper.service.matches.rating import judged
from minesweeper.storage.dynamo.database import Write
from minesweeper.storage.games.stored_game import Moderation
from minesweeper.storage.matches import matches
from minesweeper.storage.matches.duel import RatingNote
from minesweeper.storage.matches.stored_match import RatingStatus, StoredMatch


def releasable(backend: Backend) -> list[str]:
    """Their ids, oldest first. It writes nothing."""
    found = [(it.position, it.id) for it in matches.scan(backend.db) if _writes(backend, it)]
    return [match_id for _, match_id in sorted(found)]


def release(backend: Backend, match_id: str) -> bool:
    """True if it was rated. It is read afresh, so a ruling made meanwhile stays."""

    def attempt() -> bool:
        stored = matches.load(backend.db, match_id)
        if writes := stored and _writes(backend, stored):
            backend.db.transact(writes)
        return bool(writes)

    return backend.db.retry_on_conflict(attempt)


def _writes(backend: Backend, stored: StoredMatch) -> list[Write]:
    if stored.duel.note is not RatingNote.HELD or stored.expired(backend.clock()):
        return []
    unreviewed = stored.duel._replace(note=None, moderation=Moderation(), doubt=0)
    after, writes = judged(backend, stored._replace(duel=unreviewed), None)
    return writes if after.rating_status is RatingStatus.APPLIED else []
