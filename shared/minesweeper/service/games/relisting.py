"""Listing by their finish the games that releases 1.0 and 1.1 listed by their creation."""

from __future__ import annotations

from collections.abc import Iterator

from minesweeper.storage.dynamo.database import Database
from minesweeper.storage.games import games
from minesweeper.storage.games.stored_game import FINISHES_BELOW, GameList, StoredGame

_BATCH = 25


def relist_games(db: Database, player_id: str) -> Iterator[StoredGame]:
    """Writes each such game as it is yielded. With none left, it costs one small query."""
    before = None
    while True:
        listed = games.listed(db, player_id, GameList.FINISHED, before, _BATCH)
        by_creation = [game_id for position, game_id in listed if position >= FINISHES_BELOW]
        for stored in games.load_many(db, by_creation).values():
            games.relist(db, stored)
            yield stored
        if len(by_creation) < _BATCH:
            return
        before = listed[-1][0]


def last_finished(db: Database, player_id: str, count: int) -> list[str]:
    """Ids, latest first, without relisting. Games that still await it are older, so come last."""
    listed = games.listed(db, player_id, GameList.FINISHED, FINISHES_BELOW, count)
    if room := count - len(listed):
        highest = games.listed(db, player_id, GameList.FINISHED, limit=room)
        listed += [entry for entry in highest if entry[0] >= FINISHES_BELOW]
    return list(dict.fromkeys(game_id for _, game_id in listed))
