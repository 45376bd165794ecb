"""A player's matches, for the export of their data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from minesweeper.api.matches.replay_views import replay_of_seat
from minesweeper.api.matches.views import match_view
from minesweeper.service.backend import Backend
from minesweeper.service.matches.current import Snapshot, refresh
from minesweeper.storage.matches import match_lists, matches
from minesweeper.storage.matches.match_lists import MatchList
from minesweeper.storage.players.players import Player

_MATCHES_PER_READ = 25


def exported_matches(
    backend: Backend, player: Player, after: str | None
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each as the player sees it, with their own replay, and of `players` only themselves."""
    while True:
        listed = match_lists.listed(backend.db, player.id, after, _MATCHES_PER_READ + 1)
        if not (listings := [listing for listing in listed if listing.order != after]):
            return
        loaded = matches.load_many(backend.db, [listing.match_id for listing in listings])
        for listing in listings:
            if (stored := loaded.get(listing.match_id)) is None:
                continue
            # An expired match is exported for as long as it is stored.
            stored, _ = current = refresh(backend, stored) or Snapshot(stored, backend.clock())
            if (seat := stored.seat_of(player.id)) is None:
                continue
            view = match_view(current, player.id)
            own = {"players": [view["players"][seat]], "replay": replay_of_seat(stored, seat)}
            yield listing.order, {**view, **own, "awaited": [], "removed_ids": []}
        after = listings[-1].order


def exported_lobbies(backend: Backend, player: Player) -> Iterator[Mapping[str, Any]]:
    """The matches that kept the player a seat, or removed them."""
    for listing in match_lists.listed(backend.db, player.id, of=MatchList.LOBBIES):
        yield {"match_id": listing.match_id}
