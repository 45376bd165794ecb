"""Reading a match. The first request after its time has run out stores its end."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.errors import NotFound
from minesweeper.service.ids import is_id
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.matches import matches
from minesweeper.storage.matches.stored_match import StoredMatch, from_item


class Snapshot(NamedTuple):
    """A match, and an instant at which it is true."""

    stored: StoredMatch
    now: int


def read(backend: Backend, match_id: str) -> Snapshot:
    if found := find(backend, match_id):
        return found
    raise NotFound("There is no such match. It may have expired.")


def read_after(backend: Backend, match_id: str, failed: ConditionFailed) -> Snapshot:
    """The match that failed a write's condition. Not every endpoint sends it with the refusal."""
    found = refresh(backend, from_item(failed.found)) if failed.found else None
    return found or read(backend, match_id)


def find(backend: Backend, match_id: str | None) -> Snapshot | None:
    if not match_id or not is_id(match_id):
        return None
    return backend.db.retry_on_conflict(
        lambda: _up_to_date(backend, matches.load(backend.db, match_id))
    )


def refresh(backend: Backend, stored: StoredMatch) -> Snapshot | None:
    """For a match that has been loaded already. None if it has expired."""
    try:
        return _up_to_date(backend, stored)
    except ConditionFailed:
        return find(backend, stored.id)


def _up_to_date(backend: Backend, stored: StoredMatch | None) -> Snapshot | None:
    now = backend.clock()
    if stored is None or stored.expired(now):
        return None
    if (match := stored.match.at(now)) is not stored.match:
        # Conditional on the revision, so the result counts every move that was acknowledged.
        stored = matches.replace(backend.db, stored, stored._replace(match=match))
    # Release 1.1 did not store what became of a rematch.
    if (link := stored.rematch) and link.waits_until is None and not link.started:
        following = matches.load(backend.db, link.match_id)
        stored = stored._replace(rematch=following.link if following else None)
    return Snapshot(stored, now)
