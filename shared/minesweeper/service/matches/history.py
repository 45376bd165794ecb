"""Looking back: a player's matches, and the end of one."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.matches.conflicts import MatchInProgress
from minesweeper.service.matches.current import Snapshot, read, refresh
from minesweeper.storage.matches import match_lists, matches


class MatchPage(NamedTuple):
    matches: list[Snapshot]
    cursor: str | None


def list_matches(backend: Backend, player_id: str, limit: int, cursor: str | None) -> MatchPage:
    """The page is short where it lists matches that have expired, which are the oldest."""
    scope = f"matches#{player_id}"
    up_to = read_cursor(scope, cursor, r"\d{17}#\w{20}") if cursor else None
    listings = match_lists.listed(backend.db, player_id, up_to, limit + 1)
    loaded = matches.load_many(backend.db, [listing.match_id for listing in listings[:limit]])
    found = [
        current
        for position, match_id in listings[:limit]
        if (stored := loaded.get(match_id))
        and stored.position == position
        and (current := refresh(backend, stored))
    ]
    more = len(listings) > limit
    return MatchPage(found, write_cursor(scope, listings[limit].order) if more else None)


def ended_match(backend: Backend, match_id: str) -> Snapshot:
    current = read(backend, match_id)
    if not current.stored.match.ended:
        raise MatchInProgress("A match has no replays until it has ended.", current, "")
    return current
