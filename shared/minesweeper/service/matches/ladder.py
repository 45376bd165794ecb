"""The ladder: players by rating. Profiles are read with each page, so no ban or name is stale."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import Difficulty
from minesweeper.service.backend import Backend
from minesweeper.service.cursors import read_cursor, write_cursor
from minesweeper.service.players.ratings import is_held
from minesweeper.storage.matches import ratings
from minesweeper.storage.matches.ratings import LADDER_FROM_MATCHES, LadderEntry
from minesweeper.storage.players import players
from minesweeper.storage.players.players import Player

# After these reads a page is sent short, so that a heap of hidden ratings cannot time it out.
_MAX_INDEX_READS = 6
_LATER_READS_TAKE = 100
# How many are ahead, the last one's rank and rating, and where the index goes on.
_POSITION = r"\d{1,9}/\d{1,9}/-?\d{1,6}/\d{6}#\w{20}(#[a-z]{1,10})?"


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

    for count in [limit + 1, *[_LATER_READS_TAKE] * (_MAX_INDEX_READS - 1)]:
        entries = ratings.listed(backend.db, difficulty, after, count)
        profiles = players.load_many(backend.db, {entry.player_id for entry in entries})
        for entry in entries:
            if (player := profiles.get(entry.player_id)) and _is_shown(
                backend, player, difficulty, entry
            ):
                if len(rows) == limit:
                    return with_more()
                ahead += 1
                rank, rating = rank if rank and entry.rating == rating else ahead, entry.rating
                rows.append(LadderRow(rank, player.name, entry))
            after = entry.order
        if len(entries) < count:
            return LadderPage(rows, None)
    return with_more()


def _is_shown(backend: Backend, player: Player, difficulty: Difficulty, entry: LadderEntry) -> bool:
    held = is_held(backend, player, difficulty, entry)
    return entry.matches >= LADDER_FROM_MATCHES and not (held or player.banned)
