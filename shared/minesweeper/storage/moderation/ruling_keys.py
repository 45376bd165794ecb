"""The idempotency keys of rulings, each with what it was used for. Both are stored as hashes."""

from __future__ import annotations

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, read_number, read_text, text, ttl
from minesweeper.storage.dynamo.schema import EXPIRES, PLAYERS

RULING_KEY = Format("ruling's key", 1)
LIFETIME_MS = 7 * 24 * 60 * 60 * 1000
_REQUEST = "r"


def request_of(db: Database, key_hash: str, now: int) -> str | None:
    item = RULING_KEY.check(db.get(PLAYERS, _key(key_hash)) or {})
    return read_text(item, _REQUEST) if read_number(item, EXPIRES) * 1000 > now else None


def put_key(key_hash: str, request_hash: str, now: int) -> Write:
    """It fails if another request has the key."""
    item = RULING_KEY.attribute | _key(key_hash)
    item |= {_REQUEST: text(request_hash), EXPIRES: ttl(now + LIFETIME_MS)}
    condition = f"attribute_not_exists(pk) OR {_REQUEST} = :r OR {EXPIRES} <= :now"
    return Write("Put", PLAYERS, item, condition, {":r": text(request_hash), ":now": ttl(now)})


def _key(key_hash: str) -> Item:
    return key(f"key#{key_hash}", "key")
