"""A player's matches, for the export of their data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from minesweeper.api.matches.replay_views import replay_of_seat
from minesweeper.api.matches.views import match_view
from minesweeper.service.backend import Backend
from minesweeper.service.matches.current import Snapshot
from minesweeper.storage.matches import match_lists, matches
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
            stored, now = loaded.get(listing.match_id), backend.clock()
            if stored is None or (seat := stored.seat_of(player.id)) is None:
                continue
            view = match_view(Snapshot(stored, now), player.id)
            own = {"players": [view["players"][seat]], "replay": replay_of_seat(stored, seat)}
            yield listing.order, {**view, **own}
        after = listings[-1].order
