"""How much of their share of computing time callers have used.

An item holds the instant by which what was used will have been earned back. Unlike a count in a
window, that also carries forward what a burst of concurrent requests overdrew.
"""

from __future__ import annotations

from collections.abc import Sequence

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import FORMAT, Format, Item, key, number, read_number, ttl
from minesweeper.storage.dynamo.schema import EXPIRES, PLAYERS
from minesweeper.storage.errors import ConditionFailed

SHARE = Format("share", 1)

_CLEAR_AT = "w"
# Since the last charge. It is also the longest that an overdraft can last.
_LIFETIME_MS = 60 * 60 * 1000


def longest_debt(db: Database, name_hashes: Sequence[str], now: int) -> int:
    """In milliseconds until it is earned back."""
    items = db.get_many(PLAYERS, [_key(name_hash) for name_hash in name_hashes])
    return max([0, *(read_number(SHARE.check(item), _CLEAR_AT) - now for item in items)])


def add_debt(db: Database, name_hash: str, ms: int, now: int) -> int:
    """Returns the debt before this one."""
    stamp = f"SET {FORMAT} = :f, {EXPIRES} = :x"
    values = {":f": SHARE.attribute[FORMAT], ":x": ttl(now + _LIFETIME_MS), ":now": number(now)}

    def update(condition: str, change: str, value: int) -> int:
        given = values | {":v": number(value)}
        item = db.write(Write("Update", PLAYERS, _key(name_hash), condition, given, change))
        return read_number(item, _CLEAR_AT) - now - ms

    def attempt() -> int:
        try:
            return update(f"{_CLEAR_AT} > :now", f"{stamp} ADD {_CLEAR_AT} :v", ms)
        except ConditionFailed:
            clear = f"attribute_not_exists({_CLEAR_AT}) OR {_CLEAR_AT} <= :now"
            return update(clear, f"{stamp}, {_CLEAR_AT} = :v", now + ms)

    return db.retry_on_conflict(attempt)


def _key(name_hash: str) -> Item:
    return key(f"share#{name_hash}", "share")
