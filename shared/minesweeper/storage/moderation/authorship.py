"""Who wrote a report or a ruling.

Both are stored with the player whom they are about. A link stored with the author points to each,
so that erasing either player finds all that names them without a scan.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from minesweeper.storage.dynamo.database import Database, Write
from minesweeper.storage.dynamo.items import Format, Item, key, key_of, read_text, text
from minesweeper.storage.dynamo.schema import PLAYERS
from minesweeper.storage.errors import ConditionFailed

LINK = Format("author's link", 1)
# On the report or ruling.
AUTHOR = "a"
AUTHORS_WORDS = "q"
_LINK_KEY = "l"
# On the link.
_TARGET_PK = "p"
_TARGET_SK = "t"
_WROTE = "wrote#"


def authored_writes(item: Item, author_id: str, topic: str) -> list[Write]:
    """Puts the new item and its link. An author can write on a topic once."""
    link_key = _link_key(author_id, item["pk"]["S"], topic)
    link = LINK.attribute | link_key | {_TARGET_PK: item["pk"], _TARGET_SK: item["sk"]}
    signed = item | {AUTHOR: text(author_id), _LINK_KEY: link_key["sk"]}
    return [Write("Put", PLAYERS, new, "attribute_not_exists(pk)") for new in (signed, link)]


def written_on(db: Database, author_id: str, player_id: str, topic: str) -> str | None:
    """The sort key of what they wrote on a topic, if they have."""
    link = db.get(PLAYERS, _link_key(author_id, player_id, topic))
    return read_text(LINK.check(link), _TARGET_SK) if link else None


def written_by(db: Database, author_id: str) -> list[Item]:
    return db.get_many(PLAYERS, [_target(link) for link in _links(db, author_id, None)])


def anonymize(db: Database, author_id: str, limit: int) -> bool:
    """Takes an author's id off what they wrote. True when no more is left."""
    links = _links(db, author_id, limit)
    change = f"REMOVE {AUTHOR}, {AUTHORS_WORDS}, {_LINK_KEY}"
    for link in links:
        with suppress(ConditionFailed):
            db.write(Write("Update", PLAYERS, _target(link), "attribute_exists(pk)", None, change))
    db.delete_many(PLAYERS, [key_of(link) for link in links])
    return len(links) < limit


def discard_with_links(db: Database, items: Sequence[Item]) -> None:
    # The links go first: once an item is gone, nothing leads to its link.
    signed = [item for item in items if AUTHOR in item]
    db.delete_many(PLAYERS, [key(read_text(it, AUTHOR), read_text(it, _LINK_KEY)) for it in signed])
    db.delete_many(PLAYERS, [key_of(item) for item in items])


def _links(db: Database, author_id: str, limit: int | None) -> list[Item]:
    return [LINK.check(link) for link in db.with_prefix(PLAYERS, author_id, _WROTE, limit)]


def _link_key(author_id: str, player_id: str, topic: str) -> Item:
    return key(author_id, f"{_WROTE}{player_id}#{topic}")


def _target(link: Item) -> Item:
    return {"pk": link[_TARGET_PK], "sk": link[_TARGET_SK]}
