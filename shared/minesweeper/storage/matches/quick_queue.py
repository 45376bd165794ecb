"""Two pointers for each difficulty: to the duel that last waited, and to each player's last one.

A pointer is never cleared. Whether its duel still waits or runs is read from the match itself.
"""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, text, ttl
from minesweeper.storage.dynamo.schema import EXPIRES, MATCHES
from minesweeper.storage.matches.stored_match import StoredMatch, match_key

POINTER = Format("pointer to a duel", 1)
DEADLINE = Format("deadline of a duel", 1)
DEADLINE_KEY = "deadline"
_MATCH = "m"
# So that the time has run out by the worker's clock too.
_CLOCK_MARGIN_MS = 60_000


class Pointer(NamedTuple):
    key: Item
    match_id: str | None

    def point_to(self, stored: StoredMatch) -> Write:
        """On condition that it has not moved since it was read."""
        item = POINTER.attribute | self.key
        item |= {_MATCH: text(stored.id), EXPIRES: ttl(stored.deleted_at)}
        if self.match_id is None:
            return Write("Put", MATCHES, item, "attribute_not_exists(pk)")
        return Write("Put", MATCHES, item, f"{_MATCH} = :m", {":m": text(self.match_id)})


def of_queue(db: Database, difficulty: Difficulty) -> Pointer:
    return _load(db, key(f"queue#{difficulty}", "queue"))


def of_player(db: Database, player_id: str, difficulty: Difficulty) -> Pointer:
    return _load(db, _player_key(player_id, difficulty))


def put_deadline(match_id: str, ends_at: int) -> Write:
    """An empty item whose expiry has the duel rated, in case nobody reads it after `ends_at`."""
    item = DEADLINE.attribute | match_key(match_id) | {"sk": text(DEADLINE_KEY)}
    return Write("Put", MATCHES, item | {EXPIRES: ttl(ends_at + _CLOCK_MARGIN_MS)})


def discard(db: Database, player_id: str) -> None:
    db.delete_many(MATCHES, [_player_key(player_id, difficulty) for difficulty in PRESETS])


def _player_key(player_id: str, difficulty: Difficulty) -> Item:
    return key(player_id, f"quick#{difficulty}")


def _load(db: Database, pointer_key: Item) -> Pointer:
    item = db.get(MATCHES, pointer_key)
    return Pointer(pointer_key, POINTER.check(item)[_MATCH]["S"] if item else None)
