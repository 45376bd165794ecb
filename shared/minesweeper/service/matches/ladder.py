"""The ladder: players by rating. Bans and names are read with each page, so none is stale."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.storage.matches import ratings
from minesweeper.storage.matches.ratings import LadderEntry
from minesweeper.storage.players import players

# After this many reads a page is sent short, so that a heap of banned players cannot time it out.
_MAX_INDEX_READS = 4
# How many are ahead, the last one's rank and rating, and where the index goes on.
_POSITION = r"\d{1,9}/\d{1,9}/-?\d{1,6}/\d{6}#\w{20}"


class LadderRow(NamedTuple):
    rank: int
    name: str
    entry: LadderEntry


class LadderPage(NamedTuple):
    rows: list[LadderRow]
    cursor: str | None


def page(backend: Backend, difficulty: Difficulty, limit: int, cursor: str | None) -> LadderPage:
    """Equal ratings share a rank."""
    scope = f"ladder#{difficulty}"
    *counts, after = (read_cursor(scope, cursor, _POSITION) if cursor else "0/0/0/").split("/")
    ahead, rank, rating = map(int, counts)
    rows: list[LadderRow] = []

    def with_more() -> LadderPage:
        return LadderPage(rows, write_cursor(scope, f"{ahead}/{rank}/{rating}/{after}"))

    for _ in range(_MAX_INDEX_READS):
        entries = ratings.listed(backend.db, difficulty, after, limit + 1)
        profiles = players.load_many(backend.db, {entry.player_id for entry in entries})
        for entry in entries:
            if (player := profiles.get(entry.player_id)) and not player.banned:
                if len(rows) == limit:
                    return with_more()
                ahead += 1
                rank, rating = rank if rank and entry.rating == rating else ahead, entry.rating
                rows.append(LadderRow(rank, player.name, entry))
            after = entry.order
        if len(entries) <= limit:
            return LadderPage(rows, None)
    return with_more()
