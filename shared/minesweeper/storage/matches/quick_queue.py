"""Who waits for a duel, and each player's pointer to their latest one.

A pointer is never cleared. Whether its duel still waits or runs is read from the match itself.
"""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.engine.rules import PRESETS, Difficulty
from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, number, text, ttl
from minesweeper.storage.dynamo.schema import EXPIRES, MATCHES, ORDER
from minesweeper.storage.matches.duel import waiting_group
from minesweeper.storage.matches.stored_match import StoredMatch, id_of, match_key

POINTER = Format("pointer to a duel", 2)
DEADLINE = Format("deadline of a duel", 1)
DEADLINE_KEY = "deadline"
_POINTER_KEY = "quick"
_MATCH = "m"
_NO_SHOWS = "n"
# So that the time has run out by the worker's clock too.
_CLOCK_MARGIN_MS = 60_000


class WaitingPlace(NamedTuple):
    match_id: str
    since: int
    rating: int


class Pointer(NamedTuple):
    player_id: str
    match_id: str | None = None
    no_shows: tuple[int, ...] = ()
    """When the player last resigned or ran out of time without a move, before that duel."""
    format_1_ids: tuple[str, ...] = ()
    """Format 1 had a pointer for each difficulty. They count until this one is written."""

    @property
    def match_ids(self) -> tuple[str, ...]:
        return (self.match_id,) if self.match_id else self.format_1_ids


def waiting(db: Database, difficulty: Difficulty, now: int, limit: int) -> list[WaitingPlace]:
    """Places that have not lapsed. They come from an index, so some may be taken or missing."""
    items = db.listed(MATCHES, waiting_group(difficulty), f"{now:013d}", limit, descending=False)
    return [WaitingPlace(id_of(it), *map(int, it[ORDER]["S"].split("#")[1:])) for it in items]


def load_pointer(db: Database, player_id: str) -> Pointer:
    items = [POINTER.check(it) for it in db.with_prefix(MATCHES, player_id, _POINTER_KEY, None)]
    if items and items[0]["sk"]["S"] == _POINTER_KEY:
        no_shows = tuple(int(at["N"]) for at in items[0][_NO_SHOWS]["L"])
        return Pointer(player_id, items[0][_MATCH]["S"], no_shows)
    return Pointer(player_id, format_1_ids=tuple(item[_MATCH]["S"] for item in items))


def put_pointer(before: Pointer, stored: StoredMatch, no_shows: tuple[int, ...]) -> Write:
    """On condition that it has not moved since it was read."""
    item: Item = {
        **POINTER.attribute,
        **key(before.player_id, _POINTER_KEY),
        _MATCH: text(stored.id),
        _NO_SHOWS: {"L": [number(at) for at in no_shows]},
        EXPIRES: ttl(stored.deleted_at),
    }
    if before.match_id is None:
        return Write("Put", MATCHES, item, "attribute_not_exists(pk)")
    return Write("Put", MATCHES, item, f"{_MATCH} = :m", {":m": text(before.match_id)})


def put_deadline(match_id: str, ends_at: int) -> Write:
    """An empty item whose expiry has the duel rated, in case nobody reads it after `ends_at`."""
    item = DEADLINE.attribute | match_key(match_id) | {"sk": text(DEADLINE_KEY)}
    return Write("Put", MATCHES, item | {EXPIRES: ttl(ends_at + _CLOCK_MARGIN_MS)})


def discard(db: Database, player_id: str) -> None:
    sort_keys = [_POINTER_KEY, *(f"{_POINTER_KEY}#{difficulty}" for difficulty in PRESETS)]
    db.delete_many(MATCHES, [key(player_id, sort_key) for sort_key in sort_keys])
