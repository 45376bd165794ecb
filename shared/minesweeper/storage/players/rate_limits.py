"""Rate limits: a count on an item, for a window of time that opens at its first use."""

from __future__ import annotations

from typing import NamedTuple

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import FORMAT, Format, Item, key, number, read_number, ttl
from minesweeper.storage.dynamo.schema import EXPIRES, PLAYERS
from minesweeper.storage.errors import ConditionFailed
from minesweeper.storage.players.players import (
    NOT_ERASED,
    PROFILE,
    USES,
    WINDOW_START,
    Player,
    PlayerGone,
    player_of,
    profile_key,
)

COUNTER = Format("rate limit", 1)
REPORT_COUNTER = "reports"


class RateLimit(NamedTuple):
    uses: int
    window_ms: int


class RateLimitExceeded(Exception):
    def __init__(self, wait_ms: int) -> None:
        super().__init__(f"exceeded for another {wait_ms} ms")
        self.wait_ms = wait_ms


def count_for_player(
    db: Database, player_id: str, limit: RateLimit, now: int
) -> tuple[Player, int]:
    """The player, and which use of the window this is. The same write checks for erasure."""
    item = _count(db, profile_key(player_id), limit, now, PROFILE, NOT_ERASED)
    return player_of(item), read_number(item, USES)


def count_for_address(db: Database, address_hash: str, limit: RateLimit, now: int) -> None:
    """The count has an item to itself, which expires with its window."""
    target = key(f"address#{address_hash}", "allowance")
    own_attributes = COUNTER.attribute | {EXPIRES: ttl(now + limit.window_ms)}
    guard = f"(attribute_not_exists({FORMAT}) OR {FORMAT} <= :f)"
    _count(db, target, limit, now, COUNTER, guard, own_attributes)


def put_count(db: Database, player_id: str, counter: str, limit: RateLimit, now: int) -> Write:
    """For the transaction that stores what is counted, so that a failed one is not counted."""
    target = key(player_id, counter)
    found = COUNTER.check(db.get(PLAYERS, target) or {})
    start, uses = read_number(found, WINDOW_START), read_number(found, USES)
    values = {":w": number(start), ":u": number(uses)}
    if start + limit.window_ms <= now:
        start, uses = now, 0
    if uses >= limit.uses:
        raise RateLimitExceeded(start + limit.window_ms - now)
    item = COUNTER.attribute | target | {WINDOW_START: number(start), USES: number(uses + 1)}
    item[EXPIRES] = ttl(start + limit.window_ms)
    unchanged = f"attribute_not_exists(pk) OR ({WINDOW_START} = :w AND {USES} = :u)"
    return Write("Put", PLAYERS, item, unchanged, values)


def _count(
    db: Database,
    target: Item,
    limit: RateLimit,
    now: int,
    item_format: Format,
    guard: str,
    own_attributes: Item | None = None,
) -> Item:
    since = now - limit.window_ms
    values = {":f": number(item_format.number), ":since": number(since)}
    count = Write(
        "Update",
        PLAYERS,
        target,
        f"{guard} AND {WINDOW_START} > :since AND {USES} < :uses",
        values | {":uses": number(limit.uses), ":one": number(1)},
        f"ADD {USES} :one",
    )
    fresh = {WINDOW_START: number(now), USES: number(1), **(own_attributes or {})}
    open_window = Write(
        "Update",
        PLAYERS,
        target,
        f"{guard} AND (attribute_not_exists({WINDOW_START}) OR {WINDOW_START} <= :since)",
        values | {f":{name}": value for name, value in fresh.items()},
        "SET " + ", ".join(f"{name} = :{name}" for name in fresh),
    )

    def attempt() -> Item:
        try:
            return db.write(count)
        except ConditionFailed as failed:
            found = item_format.check(failed.found or db.get(PLAYERS, target) or {})
        if item_format is PROFILE and (not found or player_of(found).erased):
            raise PlayerGone
        if read_number(found, WINDOW_START) > since and read_number(found, USES) >= limit.uses:
            raise RateLimitExceeded(read_number(found, WINDOW_START) - since)
        return db.write(open_window)

    return db.retry_on_conflict(attempt)
