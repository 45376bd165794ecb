"""Reaching the copies of a player's id and name in matches. Both are safe to run again."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minesweeper.service.backend import Backend
from minesweeper.service.errors import NotFound
from minesweeper.service.matches.play import leave
from minesweeper.storage.errors import Damaged
from minesweeper.storage.matches import match_lists, matches, quick_queue, ratings
from minesweeper.storage.matches.lobby import Lobby
from minesweeper.storage.matches.match_lists import Listing, MatchList
from minesweeper.storage.players import players

# A pass is bounded so that it fits a function's time, however many matches there are.
MATCHES_PER_PASS = 200


def erase_seats(backend: Backend, player_id: str) -> bool:
    """One pass; True when nothing is left. The player leaves any match that has not ended."""
    db = backend.db
    ratings.discard(db, player_id)
    quick_queue.discard(db, player_id)
    listings = match_lists.listed(db, player_id, limit=MATCHES_PER_PASS)
    for listing in listings:
        with suppress(Damaged):
            with suppress(NotFound):
                leave(backend, player_id, listing.match_id)
            db.retry_on_conflict(partial(_anonymize, backend, player_id, listing.match_id))
    match_lists.discard_many(db, player_id, listings, MatchList.SEATS)
    lobbies = match_lists.listed(db, player_id, limit=MATCHES_PER_PASS, of=MatchList.LOBBIES)
    _change_lobbies(backend, lobbies, lambda lobby: lobby.without(player_id))
    match_lists.discard_many(db, player_id, lobbies, MatchList.LOBBIES)
    return max(len(listings), len(lobbies)) < MATCHES_PER_PASS


def rename_seats(backend: Backend, player_id: str) -> None:
    """Copy the profile's name to each seat that has another, newest first.

    Seats that are done cost only a batched read, so a run that is cut short gets further each time.
    """
    db = backend.db
    if (player := players.load(db, player_id)) is None:
        return
    lobbies = match_lists.listed(db, player_id, of=MatchList.LOBBIES)
    _change_lobbies(backend, lobbies, lambda lobby: lobby.renamed(player_id, player.name))
    match_ids = [listing.match_id for listing in match_lists.listed(db, player_id)]

    def rename_some(some_ids: list[str]) -> None:
        for stored in matches.load_many(db, some_ids).values():
            index = stored.seat_of(player_id)
            if index is not None and stored.entrants[index].name != player.name:
                matches.rename(db, stored, index, player.name)

    for start in range(0, len(match_ids), MATCHES_PER_PASS):
        db.retry_on_conflict(partial(rename_some, match_ids[start : start + MATCHES_PER_PASS]))


def _change_lobbies(
    backend: Backend, listings: list[Listing], change: Callable[[Lobby], Lobby]
) -> None:
    def change_some(some: list[Listing]) -> None:
        for stored in matches.load_many(backend.db, [it.match_id for it in some]).values():
            if (lobby := change(stored.lobby)) != stored.lobby:
                matches.replace(backend.db, stored, stored._replace(lobby=lobby))

    for start in range(0, len(listings), MATCHES_PER_PASS):
        backend.db.retry_on_conflict(
            partial(change_some, listings[start : start + MATCHES_PER_PASS])
        )


def _anonymize(backend: Backend, player_id: str, match_id: str) -> None:
    stored = matches.load(backend.db, match_id)
    if stored and (index := stored.seat_of(player_id)) is not None:
        matches.anonymize(backend.db, stored, index)
